package capture

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"
)

// Reader gives the lines of a capture.
type Reader struct {
	Partial bool // the format has only one side of the conversation

	input *bufio.Scanner
}

// NewReader reads as much as it takes to tell the format.
func NewReader(r io.Reader) (*Reader, error) {
	input := bufio.NewScanner(r)
	input.Buffer(nil, 16<<20)
	return &Reader{input: input}, nil
}

// Lines ends after the first error, which is a *Problem if the capture is to blame.
func (r *Reader) Lines() iter.Seq2[*Line, error] {
	return func(yield func(*Line, error) bool) {
		for n := 1; r.input.Scan(); n++ {
			line := &Line{Number: n, Raw: bytes.Clone(r.input.Bytes())}
			decoder := json.NewDecoder(bytes.NewReader(line.Raw))
			decoder.UseNumber()
			if err := decoder.Decode(line); err != nil {
				yield(nil, &Problem{n, err.Error()})
				return
			}
			if !yield(line, nil) {
				return
			}
		}
	}
}
