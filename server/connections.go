package server

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	maxConnections = 2000
	// A client has pieceTime to take each piece of an answer. One deadline for
	// the whole would cut off a stream, a long call or a large file.
	pieceBytes = 256 << 10
	pieceTime  = time.Minute
)

// connections keeps the number of open ones to a limit. Those that only wait
// make way for a newcomer, so idle and silent clients lock nobody out.
type connections struct {
	limit int

	mu   sync.Mutex
	turn uint64
	// open holds the turn at which each began to wait for a request, and 0 during one.
	open map[net.Conn]uint64
}

func newConnections(limit int) *connections {
	return &connections{limit: limit, open: map[net.Conn]uint64{}}
}

// track is an http.Server's ConnState.
func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.open[conn]; !known {
		return
	}
	switch state {
	case http.StateActive:
		c.open[conn] = 0
	case http.StateNew, http.StateIdle:
		c.turn++
		c.open[conn] = c.turn
	case http.StateHijacked, http.StateClosed:
		delete(c.open, conn)
	}
}

// admit is false if there is no room and none can be made.
func (c *connections) admit(conn net.Conn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.open) >= c.limit {
		var oldest net.Conn
		for other, since := range c.open {
			if since > 0 && (oldest == nil || since < c.open[oldest]) {
				oldest = other
			}
		}
		if oldest == nil {
			return false
		}
		delete(c.open, oldest)
		_ = oldest.Close()
	}
	c.open[conn] = 0
	return true
}

// boundedListener gives only admitted connections, whose writes cannot stall.
type boundedListener struct {
	net.Listener
	connections *connections
}

func (l boundedListener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		conn := &pacedConn{accepted}
		if l.connections.admit(conn) {
			return conn, nil
		}
		// A new socket's buffer has room for this, so the write does not wait.
		body := fmt.Sprintf(`{"error":"Postern is at its limit of %d requests at once. Nothing was done. Try again."}`, l.connections.limit)
		_, _ = io.WriteString(conn, fmt.Sprintf("HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n"+
			"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body))
		_ = conn.Close()
	}
}

type pacedConn struct{ net.Conn }

func (c *pacedConn) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, pieceBytes) {
		_ = c.SetWriteDeadline(time.Now().Add(pieceTime)) // if it is closed, the write says so
		n, err := c.Conn.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// CloseWrite is how net/http lets a client that is still sending read its refusal.
func (c *pacedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return errors.ErrUnsupported
}
