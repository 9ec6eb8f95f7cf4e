package app_test

import (
	"postern/internal/app"
	"postern/internal/service/access"
)

var _ = sample(app.CreateKey, given(access.KeyRequest{Name: "laptop", Level: access.Draft}))
