package tlc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// findJava prefers JAVA_HOME, as Java's own launch scripts do.
func findJava() (string, error) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		if java, err := exec.LookPath(filepath.Join(home, "bin", "java")); err == nil {
			return java, nil
		}
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return "", errors.New("TLC needs Java, and there is no java on PATH or in JAVA_HOME")
	}
	return java, nil
}

func (r *runner) javaArguments() []string {
	args := []string{"-XX:+UseParallelGC", "-Xss64m", "-Dfile.encoding=UTF-8", "-Duser.language=en", "-Djava.io.tmpdir=" + r.dir, "-cp", r.Jar}
	if r.MaxHeap > 0 {
		args = append(args, fmt.Sprintf("-Xmx%dk", r.MaxHeap>>10))
	}
	return args
}

// launch runs TLC once. An error means that it could not be started; how it ended is in the output.
func (r *runner) launch(ctx context.Context, module, configuration string, workers int) (*output, error) {
	r.launches++
	args := append(r.javaArguments(), "tlc2.TLC", "-tool", "-checkpoint", "0", "-workers", strconv.Itoa(workers),
		"-metadir", "states"+strconv.Itoa(r.launches), "-config", configuration, module)
	cmd := exec.CommandContext(ctx, r.java, args...)
	cmd.Dir = r.dir
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil && ctx.Err() != nil {
		return &output{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot start TLC: %w", err)
	}
	out := readOutput(stdout, r.Progress)
	if cmd.Wait() != nil && len(out.errors) == 0 {
		select { // Ctrl-C reaches TLC too, and may end it a moment before we hear of it
		case <-ctx.Done():
		case <-time.After(200 * time.Millisecond):
		}
	}
	return out, nil
}
