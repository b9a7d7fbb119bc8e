package sandbox

import (
	"os/exec"
	"sync"
	"testing"
	"time"
)

func shell(script string) process {
	return process{command: []string{"/bin/sh", "-c", script}, cpu: time.Second, memory: BuildMemory}
}

func TestTheCPULimitIsRecognisedOnABusyMachine(t *testing.T) {
	// Many short processes are what makes the kernel's two counts of CPU time drift apart.
	for range 2 {
		neighbour := exec.CommandContext(t.Context(), "/bin/sh", "-c", "i=0; while [ $i -lt 3000 ]; do (:); i=$((i+1)); done")
		if err := neighbour.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = neighbour.Wait() })
	}
	var loops sync.WaitGroup
	for range 4 {
		loops.Go(func() {
			result, err := shell("while :; do :; done").run(t.Context())
			if err != nil || result.Limit != CPU {
				t.Errorf("got %+v, %v", result, err)
			}
		})
	}
	loops.Wait()
}

func TestTheKernelsKillComesWhenTheChargedTimeIsSpent(t *testing.T) {
	// With no watcher, only the kernel can end this.
	loop := shell("while :; do :; done")
	cmd, err := loop.prepare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	charged, _ := wait(cmd)
	result, err := loop.explain(Result{Exit: -1}, cmd.ProcessState, nil, charged)
	if err != nil || result.Limit != CPU {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAnyOtherKillIsNoLimit(t *testing.T) {
	result, err := shell("kill -KILL $$").run(t.Context())
	if err != nil || result.Limit != None || result.Exit != -1 {
		t.Errorf("got %+v, %v", result, err)
	}
}
