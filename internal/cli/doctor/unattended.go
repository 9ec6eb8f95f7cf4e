package doctor

import (
	"fmt"

	"postern/internal/lib/advice"
	"postern/internal/service/alerts"
	"postern/internal/service/backups"
	"postern/internal/service/folder"
)

func (e *exam) backups() (string, error) {
	values := e.Settings.Latest()
	if values.BackupURL == nil {
		return "backup_url is not set, so none leaves this machine by itself.", nil
	}
	state, err := e.Backups.State(e.Store.Reader, values)
	if err != nil {
		return "", err
	}
	const tryNow = "To try now, run: postern backup"
	failed := state.Trouble != "" && !backups.Fresh(state)
	switch {
	case len(values.BackupRecipients) == 0:
		e.found(Fault, "Run age-keygen on another machine, and then: postern settings set backup_recipient age1…",
			"No backup is sent, since backup_recipient is not set.")
	case failed:
		e.found(Fault, tryNow, "%s", state.Trouble)
	case backups.Overdue(state):
		e.found(Fault, "Keep postern serve running. "+tryNow, "No backup has reached %s for over 36 hours.", values.BackupURL)
	case state.Trouble != "":
		e.found(Warning, tryNow, "%s", state.Trouble)
	case state.SentAt == 0:
		e.found(Warning, "Keep postern serve running. "+tryNow, "No backup has reached %s yet.", values.BackupURL)
	}
	heard, err := alerts.OperatorHears(e.Store.Reader, alerts.BackupFailed)
	if err == nil && !heard {
		e.found(Warning, "Run: postern "+advice.AddWebhook.Command,
			"Nobody would be told of a failed backup: no webhook of the operator's takes that.")
	}
	return fmt.Sprintf("The newest is %s in %s.", state.Name, values.BackupURL), err
}

// heartbeat makes no call, which would tell the monitor that a stopped Postern runs.
func (e *exam) heartbeat() (string, error) {
	values := e.Settings.Latest()
	address := values.HeartbeatURL
	if address == nil {
		return "heartbeat_url is not set, so nobody is told if this machine stops.", nil
	}
	switch refusal, trouble := e.Guard.Check(address), e.Trouble(folder.Heartbeat); {
	case refusal != nil:
		e.found(Fault, "Mend heartbeat_url or private_hosts.", "heartbeat_url cannot be called. %v", refusal)
	case values.RestoreCause != "":
		return "It is not called until publishing is resumed, so that this folder does not answer for its original.", nil
	case !e.Held(folder.PublisherLock):
		return "It is not called while nothing is running.", nil
	case trouble != "":
		e.found(Warning, "Check heartbeat_url and the monitor. It is called again within a minute.", "The last try failed: %s.", trouble)
	}
	return "The publisher calls " + address.Host + " each minute.", nil
}
