package lang

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// HasExtension reports whether a name ends in Extension, in any case: a file that is passed over could hide a broken check.
func HasExtension(name string) bool { return strings.HasSuffix(strings.ToLower(name), Extension) }

// IsSpecFile reports whether a folder's entry is part of its package.
// Hidden files are not: editors and archivers leave such copies behind.
func IsSpecFile(entry fs.DirEntry) bool {
	return !entry.IsDir() && HasExtension(entry.Name()) && !strings.HasPrefix(entry.Name(), ".")
}

// ReadFile reads as much of a file as Parse needs, which for an oversized one is just enough to refuse it.
func ReadFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could block for ever
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	src, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	return src, errors.Join(err, file.Close())
}

// IsSkippedFolder reports whether a search for specs passes over entry: a hidden folder, or npm's packages.
func IsSkippedFolder(entry fs.DirEntry) bool {
	return entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
}
