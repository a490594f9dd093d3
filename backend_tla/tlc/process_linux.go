package tlc

import "syscall"

// diesWithUs has the kernel end Java if we are killed before we can.
func diesWithUs() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
