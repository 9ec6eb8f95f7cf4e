package field

// The fields of a key or a grant, and those of setting a client up.
var (
	KeyAccess   = named("", "access", "the access")
	KeyAccounts = named("", "accounts", "the list of accounts")
	KeyLifetime = named("", "expires", "the lifetime")
	MediaFolder = named("", "media-dir", "the media folder")
	ServerURL   = named("", "url", "the server's address")
)
