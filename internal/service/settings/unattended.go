package settings

import (
	"net/url"
	"strconv"

	"postern/db"
	"postern/internal/lib/encryption"
	"postern/internal/lib/fault"
	"postern/internal/lib/safehttp"
	"postern/internal/lib/storage"
)

// Unattended are the settings with which a server can be left alone.
type Unattended struct {
	HeartbeatURL     *url.URL
	BackupURL        *storage.Address
	BackupRecipients encryption.Recipients
	BackupKeep       int
	// BackupTarget is the text of backup_url and backup_recipient, to tell when either changes. It may hold a secret.
	BackupTarget string
}

var unattended = []Setting{
	hidden(declare("heartbeat_url", "", "A monitor's address, which is called each minute while Postern is healthy, in a pause too.",
		parseHeartbeatURL, func(v *Values) **url.URL { return &v.HeartbeatURL })),
	ofTarget(declare("backup_recipient", "",
		"The public keys, from age-keygen, to which daily backups are encrypted, separated by commas.",
		encryption.ParseRecipients, func(v *Values) *encryption.Recipients { return &v.BackupRecipients })),
	ofTarget(hidden(declare("backup_url", "", "Where serve sends a backup each day: a folder's whole path, "+
		"or a bucket such as s3://KEY:SECRET@BUCKET/PREFIX?region=REGION&endpoint=https://HOST.",
		parseBackupURL, func(v *Values) **storage.Address { return &v.BackupURL }))),
	declare("backup_keep", "14", "How many backups are kept there.",
		parseKeep, func(v *Values) *int { return &v.BackupKeep }),
}

func ofTarget(s Setting) Setting {
	apply := s.apply
	s.apply = func(v *Values, text string) error {
		v.BackupTarget += text + "\n"
		return apply(v, text)
	}
	return s
}

func parseHeartbeatURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || !safehttp.IsWebURL(u) {
		return nil, fault.New(fault.Invalid, "That is not an address. Write it like https://monitor.example/ping/TOKEN.")
	}
	return u, nil
}

func parseBackupURL(text string) (*storage.Address, error) {
	if text == "" {
		return nil, nil
	}
	return storage.Parse(text)
}

func parseKeep(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, fault.New(fault.Invalid, "%s is not a whole number, 1 or more.", fault.Quote(text))
	}
	return count, nil
}

// Stored is the text of one of the folder's settings as last loaded, whatever overrides it.
func (s *Settings) Stored(name string) string {
	return s.cached.Load().stored[place{db.FolderScope, name}]
}
