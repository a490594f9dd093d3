// Package stdlib embeds the std/ packages, so that a binary needs no checkout.
package stdlib

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Prefix starts the name of every package here.
const Prefix = "std/"

//go:embed */*
var files embed.FS

// Files holds each package in the folder that its name gives after Prefix.
func Files() fs.FS { return files }

// Packages lists the names of all packages, in order. A folder under "internal" is only a part of others.
func Packages() []string {
	var names []string
	_ = fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, _ error) error { // embedded files cannot fail to be read
		if strings.HasSuffix(file, ".thread.hcl") && !strings.Contains(file, "/internal/") {
			names = append(names, Prefix+path.Dir(file))
		}
		return nil
	})
	slices.Sort(names)
	return slices.Compact(names)
}
