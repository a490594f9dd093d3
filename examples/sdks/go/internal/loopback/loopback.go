// Package loopback gives the HTTP fixtures a free port that only this machine can reach.
package loopback

import (
	"fmt"
	"net"
	"net/http"
)

// Serve prints the URL of path, then serves what routes returns for that URL until the process ends.
func Serve(path string, routes func(endpoint string) http.Handler) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	endpoint := "http://" + listener.Addr().String() + path
	handler := routes(endpoint)
	fmt.Println(endpoint)
	return http.Serve(listener, handler)
}

// ServeAt is Serve for one handler that need not know its URL.
func ServeAt(path string, handler http.Handler) error {
	mux := http.NewServeMux()
	mux.Handle(path, handler)
	return Serve(path, func(string) http.Handler { return mux })
}
