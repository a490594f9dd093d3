//go:build !linux

package tlc

import "syscall"

func diesWithUs() *syscall.SysProcAttr { return nil }
