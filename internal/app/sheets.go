package app

import (
	"context"

	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/importexport"
)

// PreviewImport says what importing a sheet would do, and stores nothing.
var PreviewImport = operation(Spec{Name: "preview_import", Needs: access.Person, Reads: true},
	func(ctx context.Context, call *Call, request importexport.Request) (*importexport.Report, error) {
		return call.App.Sheets.Import(ctx, call.Caller, call.Audience, request, nil)
	})

// ImportPosts stores a sheet's posts. If its rows' problems keep it from that, it gives the report with the error.
var ImportPosts = operation(Spec{Name: "import_posts", Needs: access.Person, LogsInput: true},
	func(ctx context.Context, call *Call, request importexport.Request) (*importexport.Report, error) {
		report, err := call.App.Sheets.Import(ctx, call.Caller, call.Audience, request, call)
		if err == nil && !report.Stored {
			err = fault.New(fault.Invalid, "%s", report.Summary())
		}
		return report, err
	})
