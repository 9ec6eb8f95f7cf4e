// Package clienttest checks a real serve against others' programs: the official
// MCP clients, conformance suite and Inspector, Chromium and nginx. Its tests
// have the build tag outside.
package clienttest
