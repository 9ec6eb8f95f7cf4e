package advice

import "postern/internal/lib/phrase"

// Steps that follow the validator's refusals.
var (
	GiveTime = phrase.Step{
		Agent:    "Give a future time, such as 2027-03-01T09:00:00+01:00, or next_slot, or set draft to true.",
		Terminal: "Give a time, or leave it out to publish now.",
		Page:     "Choose a time.",
	}
	GiveFutureTime = phrase.Step{
		Agent:    "Give a future time, or use post_now.",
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
		Agent:    "Read it with get_post and try again.",
		Terminal: "Try again.",
		Page:     "Copy what you need from here, then open the post again.",
	}
	FindRoom = phrase.Step{
		Agent:    "Choose another day, or cancel a post. Only a person can raise the daily_cap setting.",
		Terminal: "Choose another day, cancel a post, or raise the daily_cap setting.",
		Page:     "Choose another day, or cancel a post.",
	}
	FindRoomForRepeat = phrase.Plain("Choose other days or an earlier end, cancel a post, or stop a repeat.")
	DeleteUnsent      = phrase.Step{Agent: "Delete some with delete_scheduled_posts, or ask the user to go through them."}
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
	ListRepeats = phrase.Step{Agent: "list_repeats shows those that run.", Terminal: "To list those that run:", Command: "repeats list"}
	StopRepeat  = phrase.Step{
		Agent:    "stop_repeat ends a repeat.",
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
func SendRest(id string) phrase.Step {
	return phrase.Step{
		Agent:    "Use retry_posts to send the rest.",
		Terminal: "To send the rest:",
		Command:  "posts retry " + id,
		Page:     "Retry that post to send the rest.",
	}
}
