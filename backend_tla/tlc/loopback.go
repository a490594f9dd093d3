package tlc

import (
	"embed"
	"os"
)

// TLC opens unauthenticated RMI ports on every interface, even in a single process, and has no option against that.
// So Java starts at a class of ours, which binds them to loopback. It is kept compiled, since a JRE has no compiler.
//
//go:generate javac --release 8 -g:none agentthread/Loopback.java
//go:embed agentthread/Loopback.class
var loopbackFiles embed.FS

const loopbackClass = "agentthread.Loopback"

func (r *runner) installLoopback() error { return os.CopyFS(r.dir, loopbackFiles) }

func (r *runner) classPath() string { return r.Jar + string(os.PathListSeparator) + r.dir }
