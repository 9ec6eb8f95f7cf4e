package server

import (
	"errors"
	"fmt"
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

// boundedListener limits the open connections, and lets no write stall. Those that
// only wait make way for a newcomer, so idle and silent clients lock nobody out.
type boundedListener struct {
	net.Listener

	mu   sync.Mutex
	turn uint64
	// open holds the turn at which each began to wait for a request, and 0 during one.
	open map[net.Conn]uint64
}

// track is an http.Server's ConnState.
func (l *boundedListener) track(conn net.Conn, state http.ConnState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, known := l.open[conn]; !known {
		return
	}
	switch state {
	case http.StateActive:
		l.open[conn] = 0
	case http.StateNew, http.StateIdle:
		l.turn++
		l.open[conn] = l.turn
	case http.StateHijacked, http.StateClosed:
		delete(l.open, conn)
	}
}

// admit is false if there is no room and none can be made.
func (l *boundedListener) admit(conn net.Conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.open) >= maxConnections {
		var oldest net.Conn
		for other, since := range l.open {
			if since > 0 && (oldest == nil || since < l.open[oldest]) {
				oldest = other
			}
		}
		if oldest == nil {
			return false
		}
		delete(l.open, oldest)
		_ = oldest.Close()
	}
	l.open[conn] = 0
	return true
}

func (l *boundedListener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		conn := &pacedConn{accepted}
		if l.admit(conn) {
			return conn, nil
		}
		// A new socket's buffer has room for this, so the write does not wait.
		body := fmt.Sprintf(`{"error":"Postern is at its limit of %d requests at once. Nothing was done. Try again."}`, maxConnections)
		_, _ = fmt.Fprintf(conn, "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n"+
			"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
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
