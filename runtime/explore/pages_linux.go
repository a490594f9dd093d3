// The race detector does not see atomics in memory that Go did not allocate.
//go:build !race

package explore

import (
	"syscall"
	"unsafe"
)

// Memory for states comes straight from the kernel: the collector would scan none of it, but
// would keep a replaced table alive, and could not ask for huge pages.

const hugePage = 2 << 20

func bytesOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// allocate returns zeroed words, or nil if the system has none.
func allocate(words int) []uint64 {
	block, err := syscall.Mmap(-1, 0, 8*words, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	if len(block) >= hugePage {
		_ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) // only advice
	}
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(block))), words)
}

func free(block []uint64) {
	_ = syscall.Munmap(bytesOf(block)) // fails only for a block that allocate did not return
}

// discard gives back the whole huge pages inside a part of a block that will not be read again.
func discard(part []uint64) {
	bytes := bytesOf(part)
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(bytes))) % hugePage)
	if whole := (len(bytes) - skip) / hugePage * hugePage; whole > 0 {
		_ = syscall.Madvise(bytes[skip:skip+whole], syscall.MADV_DONTNEED) // only advice
	}
}
