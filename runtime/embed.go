// Package runtime holds what runs machines. Its own job is to carry the
// checker's source, which is built together with each generated machine.
package runtime

import (
	"embed"
	"io/fs"
)

//go:embed machine/*.go explore/*.go symmetry/*.go
var source embed.FS

// Source holds the packages machine, explore and symmetry, which import only the standard library and each other.
func Source() fs.FS { return source }
