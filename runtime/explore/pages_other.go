//go:build !linux || race

package explore

func allocate(words int) []uint64 { return make([]uint64, words) }

func free([]uint64) {}

func discard([]uint64) {}
