package lsp

import (
	"context"
	"io"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// ServeWithBrokenHover is Serve with a handler that panics.
func ServeWithBrokenHover(ctx context.Context, in io.Reader, out, logs io.Writer) error {
	s := newServer(logs)
	s.handlers = func(r *request) *protocol.Handler {
		h := r.handlers()
		h.TextDocumentHover = func(*glsp.Context, *protocol.HoverParams) (*protocol.Hover, error) { panic("on purpose") }
		return h
	}
	return s.serve(ctx, in, out)
}
