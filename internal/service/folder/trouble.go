package folder

import "os"

// Job is background work that doctor cannot try for itself. It leaves word of its trouble in the folder.
type Job string

// The jobs.
const (
	Certificate Job = "certificate"
	Heartbeat   Job = "heartbeat"
)

func (f *Folder) troubleFile(job Job) string { return f.path("locks", string(job)+".trouble") }

// Trouble is why the job's last try failed, or "".
func (f *Folder) Trouble(job Job) string {
	text, _ := os.ReadFile(f.troubleFile(job)) // there is no file while all is well
	return string(text)
}

// PutTrouble takes "" after a success. It may fail in silence, since the log has the trouble too.
func (f *Folder) PutTrouble(job Job, trouble string) {
	switch trouble {
	case f.Trouble(job):
	case "":
		_ = os.Remove(f.troubleFile(job))
	default:
		_ = ReplaceFile(f.troubleFile(job), []byte(trouble))
	}
}
