package field

// The fields of a change to a stored post.
var (
	NewTime      = named("new_scheduled_time", "at", "the time")
	ShiftedTime  = named("", "", "the shifted time")
	ApprovalTime = named("at", "at", "the time")
	RemoteID     = named("id", "id", "the network's id")
)
