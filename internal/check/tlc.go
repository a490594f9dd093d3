package check

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/agentthread/agentthread/backend_tla/tlc"
	"github.com/agentthread/agentthread/runtime/explore"
)

// TLC searches with the TLC in a jar: with its server and workers, unless cluster is nil. A cluster cannot keep to a depth.
func TLC(jar string, cluster *tlc.Cluster) Engine {
	return func(ctx context.Context, t Task) (string, explore.Result, error) {
		const where = "name tla2tools.jar with --jar or TLA2TOOLS_JAR; the TLA+ project's releases have it"
		if jar == "" {
			return "", explore.Result{}, Unfinished{errors.New("TLC is not set up: " + where)}
		}
		if info, err := os.Stat(jar); err != nil || info.IsDir() {
			return "", explore.Result{}, Unfinished{fmt.Errorf("there is no file %s: %s", jar, where)}
		}
		result, err := tlc.Run(ctx, t.Model, t.Job, tlc.Options{Jar: jar, MaxHeap: t.MaxMemory, Cluster: cluster, Progress: t.Progress, Note: t.Note})
		if err != nil {
			err = Unfinished{err}
		}
		return "tlc", result, err
	}
}
