package main

import (
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/pprof"
	"syscall"
)

// With -profile, the benchmark lays this file over the main package. SIGHUP then starts and ends a CPU profile.
func init() {
	toggles := make(chan os.Signal, 1)
	signal.Notify(toggles, syscall.SIGHUP)
	path := filepath.Join(os.Getenv("POSTERN_DATA"), "cpu.prof")
	go func() {
		for range toggles {
			file, err := os.Create(path + ".part")
			if err != nil {
				log.Fatal(err)
			}
			pprof.StartCPUProfile(file)
			<-toggles
			pprof.StopCPUProfile()
			file.Close()
			os.Rename(file.Name(), path)
		}
	}()
}
