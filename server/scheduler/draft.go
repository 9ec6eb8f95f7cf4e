package scheduler

import (
	"postern/internal/app"
	"postern/server/tool"
)

func (s *scheduler) generatePostDraft() *tool.Tool {
	type arguments struct {
		Platform  string `json:"platform" doc:"The platform to write for." arg:"required,choices=platform"`
		Topic     string `json:"topic" doc:"What the post is about." arg:"required,max=2000"`
		Tone      string `json:"tone" doc:"How it should sound." arg:"enum=professional|casual|humorous|educational|promotional,default=professional"`
		MaxLength int    `json:"max_length" doc:"The most characters. A platform's own limit applies if it is lower." arg:"min=50,max=3000,default=500"`
		Context   string `json:"additional_context" doc:"Facts to use, or brand guidelines." arg:"max=10000,aka=context"`
	}
	return tool.Of(app.WritePrompt, tool.Spec{
		Title: "Get a prompt for a draft", Hints: tool.Hints{ReadOnly: true}, Samples: true, Choices: s.choices,
		Doc: "Get a writing prompt fitted to a platform's style and length, and also the drafted text if your client supports sampling. " +
			"It stores nothing; to save a draft, use schedule_post with draft.",
	}, func(in arguments) app.Topic {
		return app.Topic{Network: in.Platform, About: in.Topic, Tone: in.Tone, Context: in.Context, MaxLength: in.MaxLength}
	})
}
