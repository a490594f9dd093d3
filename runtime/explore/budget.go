package explore

import "sync"

// budget hands out the memory for states, up to a limit.
type budget struct {
	limit int64 // zero for none

	mu         sync.Mutex
	used, peak int64
	held       map[*uint64][]uint64
}

// replace returns so many zeroed words, or nil if they are past the limit. If they are to replace
// old, which is given back piece by piece as it is copied, only the difference counts.
func (b *budget) replace(old []uint64, words int) []uint64 {
	if !b.reserve(8 * int64(words-len(old))) {
		return nil
	}
	block := allocate(words)
	if block == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held == nil {
		b.held = map[*uint64][]uint64{}
	}
	b.held[&block[0]] = block
	return block
}

// reserve counts memory that the caller is about to use, and reports whether it is within the limit.
func (b *budget) reserve(bytes int64) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.limit > 0 && b.used+bytes > b.limit {
		return false
	}
	b.used += bytes
	b.peak = max(b.peak, b.used)
	return true
}

// release frees a block that has been replaced.
func (b *budget) release(block []uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.held, &block[0])
	free(block)
}

func (b *budget) releaseAll() {
	for _, block := range b.held {
		b.release(block)
	}
}
