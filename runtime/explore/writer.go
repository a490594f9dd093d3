package explore

import "sync/atomic"

// writer is one worker's way into the store. It keeps the new states in the order it found them.
type writer struct {
	*store
	chunk  []uint64 // up to its length, the states written so far
	number uint64   // of the chunk's first state
	cut    int      // words of the chunk that are already in blocks
	blocks level

	recent  []uint64 // a small cache in front of the table, for one-word states
	keys    [batch]uint64
	unknown [batch]uint64
	touched uint64 // keeps the loads that warm the cache from being optimised away
}

const recentBits = 15

func (s *store) newWriter() *writer { return &writer{store: s} }

// take returns the states that were new since the last call.
func (w *writer) take() level {
	w.cutBlocks()
	blocks := w.blocks
	w.blocks = nil
	return blocks
}

func (w *writer) cutBlocks() {
	for w.cut < len(w.chunk) {
		end := min(w.cut+blockStates*w.words, len(w.chunk))
		w.blocks, w.cut = append(w.blocks, w.chunk[w.cut:end:end]), end
	}
}

// add stores those of the states that are new. It reports false if memory ran out.
func (w *writer) add(states []uint64) bool {
	for len(states) > 0 {
		if !w.enter() {
			return false
		}
		if len(w.chunk) == cap(w.chunk) && !w.nextChunk() {
			w.leave(0)
			return false
		}
		before := len(w.chunk)
		some := states[:min(len(states), batch*w.words, cap(w.chunk)-before)]
		if w.words == 1 {
			w.addNarrow(some)
		} else {
			w.addWide(some)
		}
		w.leave((len(w.chunk) - before) / w.words)
		states = states[len(some):]
	}
	return true
}

func (w *writer) nextChunk() bool {
	index := w.allotted.Add(1) - 1
	if index >= maxChunks || w.words > 1 && (index+1)<<w.chunkBits > maxStates {
		return false
	}
	chunk := w.memory.replace(nil, w.words<<w.chunkBits)
	if chunk == nil {
		return false
	}
	w.cutBlocks()
	w.chunks[index] = chunk
	w.chunk, w.number, w.cut = chunk[:0], uint64(index)<<w.chunkBits, 0
	return true
}

func (w *writer) addNarrow(states []uint64) {
	if w.recent == nil {
		w.recent = make([]uint64, 1<<recentBits)
	}
	if w.size() == 0 {
		w.origin, w.chunk = states[0], append(w.chunk, states[0])
	}
	// Most successors were seen moments ago. This loop drops them without a branch to mispredict.
	recent, origin, n := (*[1 << recentBits]uint64)(w.recent), w.origin, 0
	for _, state := range states {
		key := scramble(state ^ origin)
		cached := &recent[key>>(64-recentBits)]
		w.keys[n%batch], w.unknown[n%batch] = key, state
		if *cached != key {
			n++
		}
		*cached = key
	}
	slots, shift, mask := w.slots, w.shift&63, uint64(len(w.slots)-1)
	w.warm(w.keys[:n])
	chunk := w.chunk
	for i, key := range w.keys[:n] {
		for home := key >> shift; ; home = (home + 1) & mask {
			entry := atomic.LoadUint64(&slots[home])
			if entry == key || key == 0 {
				break
			}
			if entry == 0 {
				if atomic.CompareAndSwapUint64(&slots[home], 0, key) {
					chunk = append(chunk, w.unknown[i])
					break
				}
				home-- // another worker took the slot, perhaps for this very state
			}
		}
	}
	w.chunk = chunk
}

// warm loads the home slot of each key. The loads do not depend on each other, so the processor overlaps them.
func (w *writer) warm(keys []uint64) {
	slots, shift, sum := w.slots, w.shift&63, uint64(0)
	for _, key := range keys {
		sum += atomic.LoadUint64(&slots[key>>shift])
	}
	w.touched += sum
}

func (w *writer) addWide(states []uint64) {
	const numberMask = 1<<32 - 1
	words := w.words
	keys := w.keys[:len(states)/words]
	for i := range keys {
		keys[i] = hash(states[i*words:(i+1)*words]) &^ numberMask
	}
	w.warm(keys)
	slots, shift, mask := w.slots, w.shift&63, uint64(len(w.slots)-1)
	for i, key := range keys {
		state := states[i*words : (i+1)*words]
		for home := key >> shift; ; home = (home + 1) & mask {
			entry := atomic.LoadUint64(&slots[home])
			if entry == 0 {
				// The state is written before the slot that tells other workers where to find it.
				longer := append(w.chunk, state...)
				if atomic.CompareAndSwapUint64(&slots[home], 0, key|(w.number+uint64(len(longer)/words))) {
					w.chunk = longer
					break
				}
				home--
			} else if entry&^numberMask == key && equal(state, w.state(entry&numberMask-1)) {
				break
			}
		}
	}
}
