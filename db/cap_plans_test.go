package db

func init() { deliberate["CountCapped scans a workspace's repeats"] = "a workspace has at most 200" }
