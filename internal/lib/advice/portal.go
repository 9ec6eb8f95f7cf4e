package advice

import "postern/internal/lib/phrase"

// PublishByQueue follows the refusal of a call that cannot wait.
var PublishByQueue = phrase.Step{Agent: "To publish, use post_now or schedule_post, which wait."}
