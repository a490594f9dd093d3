package native

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/agentthread/agentthread/internal/atomicfile"
)

const (
	keptBinaries = 64 // about 2 MB each
	keptSources  = 4  // one for each release in use
)

// writeMissing leaves intact files alone, since another process may be compiling them.
func writeMissing(dir string, files map[string][]byte) error {
	missing := maps.Clone(files)
	maps.DeleteFunc(missing, func(name string, content []byte) bool {
		found, err := os.ReadFile(filepath.Join(dir, name))
		return err == nil && bytes.Equal(found, content)
	})
	if _, err := atomicfile.WriteAll(dir, missing); err != nil {
		return err
	}
	return os.Chtimes(dir, time.Time{}, time.Now())
}

// evict keeps the most recently used entries of a folder, and any that may be in use right now.
// It only saves space, so it ignores errors.
func evict(dir string, keep int) {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range infos[min(keep, len(infos)):] {
		if time.Since(info.ModTime()) > time.Minute {
			_ = os.RemoveAll(filepath.Join(dir, info.Name()))
		}
	}
}
