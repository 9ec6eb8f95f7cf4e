package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// peerCommand installs the baselines' packages if they are missing or have changed.
func (b *bench) peerCommand(port, mode string) *exec.Cmd {
	node := filepath.Join(b.tools, "node/bin/node")
	if _, err := os.Stat(node); err != nil {
		node = must(exec.LookPath("node"))
	}
	version := output(exec.Command(node, "--version"))
	need(strings.HasPrefix(version, "v24."), "the baselines need Node 24, and %s is %s: run .ci/install", node, version)

	dir := filepath.Join(b.tools, "peer")
	check(os.MkdirAll(dir, 0o755))
	for _, name := range []string{"server.mjs", "package.json"} {
		check(os.WriteFile(filepath.Join(dir, name), must(os.ReadFile(filepath.Join(b.root, "internal/test/benchtest/peer", name))), 0o644))
	}
	wanted := must(os.ReadFile(filepath.Join(dir, "package.json")))
	if installed, _ := os.ReadFile(filepath.Join(dir, "installed.json")); !bytes.Equal(installed, wanted) {
		progress("installing the baselines in %s", dir)
		install := exec.CommandContext(b.ctx, filepath.Join(filepath.Dir(node), "npm"), "install", "--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund", "--no-package-lock")
		install.Dir, install.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(node)+":"+os.Getenv("PATH"))
		output(install)
		check(os.WriteFile(filepath.Join(dir, "installed.json"), wanted, 0o644))
	}
	return b.pinned(nil, node, filepath.Join(dir, "server.mjs"), port, mode)
}

func (b *bench) startPeer(mode string) *process {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	address := free.Addr().String()
	command := b.peerCommand(strings.TrimPrefix(address, "127.0.0.1:"), mode)
	check(free.Close())
	p := b.launch(command)
	p.address = address
	err := try(func() {
		b.await("the "+mode+" baseline", 50*time.Millisecond, func() bool { return try(func() { dial(address).Close() }) == nil })
	})
	if err != nil {
		p.stop()
	}
	need(err == nil, "%v: %.1000s", err, must(os.ReadFile(p.log)))
	return p
}
