package advice

import (
	"postern/internal/lib/phrase"
)

// Steps that are the same for every post.
var (
	ListPosts  = phrase.Step{Agent: "Take an id from {list_scheduled_posts}.", Terminal: "To see the ids, run:", Command: "posts list"}
	StartServe = phrase.Step{
		Agent:    "Start postern serve and leave it on.",
		Terminal: "Start postern serve and leave it on.",
		Page:     "Ask the operator to start the server.",
	}
)

// ShowPost says where to read how a post is doing.
var ShowPost = withArgument(phrase.Step{Agent: "{get_post} shows the outcome.", Terminal: "To see the outcome, run:", Command: "posts show"})

// RetryPost follows the news that a post has failed.
var RetryPost = withArgument(phrase.Step{
	Agent:    "{retry_posts} sends it again.",
	Terminal: "To send it again, run:",
	Command:  "posts retry",
	Page:     `"Retry" on its page sends it again.`,
})

// ResumePost follows the news that a post is cancelled.
var ResumePost = withArgument(phrase.Step{
	Agent:    "{resume_scheduled_posts} brings it back.",
	Terminal: "To bring it back, run:",
	Command:  "posts resume",
	Page:     `Choose "Bring it back" on its page.`,
})

// SettlePost follows the news that a post is unconfirmed.
var SettlePost = withArgument(phrase.Step{
	Agent:    "A person must check the account and run:",
	Terminal: "Check the account, and then run:",
	Command:  "posts settle",
	Page:     "Check the account, and then say on the post's page whether it went out.",
})

// ApprovePost follows the news that a draft awaits approval.
var ApprovePost = withArgument(phrase.Step{Agent: "Ask the user to approve it, on its page or with:", Terminal: "To approve it, run:", Command: "posts approve"})

// ReleaseDraft follows the news that a post is a draft which needs no approval.
var ReleaseDraft = withArgument(phrase.Step{
	Agent:    "It waits until {update_post} sets draft to false or a person approves it.",
	Terminal: "To send it:",
	Command:  "posts approve",
})

// Steps that follow the validator's refusals.
var (
	GiveTime = phrase.Step{
		Agent:    "Give a future time, such as 2027-03-01T09:00:00+01:00, or next_slot, or set draft to true.",
		Terminal: "Give a time, or leave it out to publish now.",
		Page:     "Choose a time.",
	}
	GiveFutureTime = phrase.Step{
		Agent:    "Give a future time, or use {post_now}.",
		Terminal: "Give a future time.",
		Page:     "Choose a future time.",
	}
	AttachFile = phrase.Step{
		Agent: `Attach one and pass its storage_path in media_storage_path or media, or use post_type "text".`,
	}
	SetPublicURL = phrase.Step{
		Agent:    "The operator must make postern serve reachable from the internet and run:",
		Terminal: "Make postern serve reachable from the internet and run:",
		Command:  "settings set public_url https://HOST",
		Page:     "The operator must make the server reachable from the internet, and set its public address.",
	}
	ReadPostAgain = phrase.Step{
		Agent:    "Read it with {get_post} and try again.",
		Terminal: "Try again.",
		Page:     "Read it as it is now, then try again.",
	}
	FindRoom = phrase.Step{
		Agent:    "Choose another day, or cancel a post. Only a person can raise the daily_cap setting.",
		Terminal: "Choose another day, cancel a post, or raise the daily_cap setting.",
		Page:     "Choose another day, or cancel a post.",
	}
	FindRoomForRepeat = phrase.Plain("Choose other days or an earlier end, cancel a post, or stop a repeat.")
	CancelInstead     = phrase.Step{Agent: "To stop it, use {cancel_scheduled_posts}, which keeps its text. Or ask the user to delete it."}
	DeleteUnsent      = phrase.Step{Agent: "Delete some with {delete_scheduled_posts}, or ask the user to go through them."}
)

// Steps for a post that is a duplicate of another.
var (
	UseNewKey         = phrase.Step{Agent: "Use a new idempotency_key (or batch_id) for a new post."}
	PostTwiceWithKey  = phrase.Step{Agent: "If you want that, make a new post with its own idempotency_key."}
	ReplaceWithRepeat = phrase.Step{
		Agent:    "Cancel it, or stop its repeat, and call again with a new idempotency_key or none.",
		Terminal: "Cancel it, or stop its repeat, and try again.",
		Page:     "Cancel it, or stop its repeat, and try again.",
	}
)

// Steps for repeats.
var (
	ListRepeats = phrase.Step{Agent: "{list_repeats} shows those that run.", Terminal: "To list those that run:", Command: "repeats list"}
	StopRepeat  = phrase.Step{
		Agent:    "{stop_repeat} ends a repeat.",
		Terminal: "To end a repeat:",
		Command:  "repeats stop ID",
		Page:     `A repeat can be stopped under "Slots and repeats" in the calendar.`,
	}
)

// SetSlots follows the news that an account has no slots.
func SetSlots(accountID string) phrase.Step {
	return phrase.Step{
		Agent:    "Give a time, or have a person run:",
		Terminal: "Give a time, or run:",
		Command:  "slots set " + accountID + ` "mon-fri 09:00"`,
		Page:     `Choose a time, or add slots under "Slots and repeats" in the calendar.`,
	}
}

// SendRest follows the news that a failed post is partly live.
var SendRest = withArgument(phrase.Step{
	Agent:    "Use {retry_posts} to send the rest.",
	Terminal: "To send the rest:",
	Command:  "posts retry",
	Page:     "Retry that post to send the rest.",
})

// ApproveWithTime follows the refusal of a draft that has no usable time.
var ApproveWithTime = phrase.Step{Terminal: "Approve it with --at TIME or --at now.", Page: "Choose a time, and approve it again."}

// ReadAgain follows the news that a post is not as the person saw it.
var ReadAgain = withArgument(phrase.Step{Terminal: "Read it again:", Command: "posts show", Page: "This is how it reads now."})

// LeavePersonsChange stands in for ApplyToEarlierPost where that would undo what a person did.
var LeavePersonsChange = phrase.Step{Agent: "A person has changed it since, so keep their change. {get_post} shows it."}

// ApplyToEarlierPost follows the news that an earlier post answered a call that asked for more.
var ApplyToEarlierPost = phrase.Step{
	Agent: "Change the post with {update_post}, or make a separate one with a new idempotency_key.",
	Page:  "Edit that post to change it.",
}

// PublishByQueue follows the refusal of a call that cannot wait.
var PublishByQueue = phrase.Step{Agent: "To publish, use {post_now} or {schedule_post}, which wait."}

// StartListElsewhere follows a page that starts after a post which is gone.
var StartListElsewhere = phrase.Step{Agent: "Use the id of another row, or from.", Page: "Open the list again."}

// TurnOn follows something that a setting of the folder keeps off.
func TurnOn(setting string) phrase.Phrase {
	command := "To turn it on: postern settings set " + setting + " on"
	return phrase.Step{Agent: command, Terminal: command, Page: "The operator can turn it on under Server."}
}

// The notes of an overview.
var (
	NoZoneYet = phrase.Step{
		Agent: "The workspace has no time zone, so local_time is UTC. " +
			"Ask the user for theirs, and give times with an offset or with timezone.",
	}
	NotServing = phrase.Step{Agent: "postern serve is not running, so posts go out only while a stdio agent is."}
)

// SeeTrouble follows a count of the posts that need a person.
var SeeTrouble = phrase.Step{Agent: "Tell the user; {get_overview} and postern doctor show them."}

// ReleaseUntimedDraft is ReleaseDraft for a draft that has no time.
func ReleaseUntimedDraft(id string) phrase.Step { return ReleaseDraft(id + " --at now") }
