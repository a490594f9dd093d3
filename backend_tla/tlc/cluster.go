package tlc

import (
	"fmt"
	"regexp"
	"strings"
)

// Cluster says how to use TLC's distributed mode.
type Cluster struct {
	Host         string // the name by which workers reach this machine
	Port         int
	LocalWorkers int // processes to start here
}

const (
	serverClass = "tlc2.tool.distributed.TLCServer"
	workerClass = "tlc2.tool.distributed.TLCWorker"

	// Without this, Java tells its peers to call back at an address that is often that of loopback.
	ownName = "-Djava.rmi.server.hostname="

	suitableJar = "the distributed mode works in release 1.7.4 of TLC, and not in every later build"
)

func (c *Cluster) portOption() string { return fmt.Sprintf("-D%s.port=%d", serverClass, c.Port) }

// workerCommand is for a POSIX shell. It loops because a worker serves one run of the server, and then exits 0.
func (c *Cluster) workerCommand(jar string) string {
	return fmt.Sprintf(`while java -XX:+UseParallelGC -Xss64m %s"$(hostname)" %s -cp %s %s %s; do sleep 1; done`,
		ownName, c.portOption(), shellWord(jar), workerClass, shellWord(c.Host))
}

var plainWord = regexp.MustCompile(`^[\w./-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// announce tells the user what they need to know once the server is up.
func (r *runner) announce() {
	r.note("TLC's server is open on every interface, without authentication, at port %d and at others that Java picks; use it only on a network that you trust", r.Cluster.Port)
	r.note("to add a worker, run this on a machine that has the same jar, and end it with Ctrl-C after the report:\n  %s", r.Cluster.workerCommand(r.Jar))
	r.note("a distributed search gives no warnings of actions that are never enabled, or of checks that hold vacuously")
}
