package cli

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/schollz/progressbar/v3"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport"
	"postern/internal/service/posts"
)

func importPosts(i *invocation) error {
	request := importexport.Request{
		File: i.In, Name: i.Args().First(), To: i.StringSlice("to"), Timezone: i.String("timezone"), DateOrder: i.String("date-order"),
		Ignore: i.StringSlice("ignore"), SkipInvalid: i.Bool("skip-invalid"), Progress: i.stageBars(),
	}
	if request.Name != "-" {
		name, err := filepath.Abs(request.Name)
		if err != nil {
			return err
		}
		file, err := os.Open(name)
		if err != nil {
			return fault.New(fault.Invalid, "%s: %v", request.Name, errors.Unwrap(err))
		}
		defer file.Close()
		request.File, request.Dir, request.Name = file, filepath.Dir(name), filepath.Base(name)
	}
	operation := app.ImportPosts
	if i.Bool("dry-run") {
		operation = app.PreviewImport
	}
	report, err := do(i, operation, request)
	if report == nil {
		return err
	}
	if i.Bool("json") {
		err = i.printJSON(report)
	} else {
		err = i.tellOfImport(report, request)
	}
	return cmp.Or(err, failedIf(len(report.Problems) > 0 && !request.SkipInvalid))
}

func (i *invocation) tellOfImport(report *importexport.Report, request importexport.Request) error {
	if i.Bool("dry-run") {
		names := map[string]string{}
		all, err := i.app.Store.Accounts(i.operator.Scope())
		for _, account := range all {
			names[account.ID] = accounts.Describe(account)
		}
		err = errors.Join(err, table(i, report.Posts, "", "ROW,OUTCOME,TIME,ACCOUNT,FILES,TEXT", func(post importexport.Post) []string {
			return []string{strconv.Itoa(post.Row), post.Outcome, i.clock(post.ScheduledAt), names[post.AccountID], strconv.Itoa(post.Files), post.Description}
		}))
		if err != nil {
			return err
		}
	}
	for _, remark := range slices.Concat(report.Notes, report.Problems) {
		i.note("%s", remark)
	}
	i.say("%s", report.Summary())
	switch {
	case len(report.Problems) > 0 && !request.SkipInvalid:
		i.note("Mend the rows and import the file again, or give --skip-invalid to import the others.")
	case report.BatchID != "":
		i.say("To see them: %s", i.commandHere("posts list --batch "+report.BatchID))
		if report.New() > report.Counts[importexport.Draft] && !i.app.Serving() {
			i.note("%s", posts.NoPublisher.For(i.call.Audience))
		}
	}
	return nil
}

// stageBars shows a bar on a terminal for each stage of a long task.
func (i *invocation) stageBars() func(stage string, done, total int) {
	if !isTerminal(i.Err) {
		return nil
	}
	bars := map[string]*progressbar.ProgressBar{}
	return func(stage string, done, total int) {
		if total == 0 {
			return
		}
		if bars[stage] == nil {
			bars[stage] = i.progressBar(int64(total), stage, progressbar.OptionShowCount())
		}
		_ = bars[stage].Set(done) // the work matters more than its bar
	}
}

func exportPosts(i *invocation, page *posts.Page) error {
	var text bytes.Buffer
	files, err := i.app.Sheets.Export(i.operator, page, &text)
	if err != nil {
		return err
	}
	name := i.Args().First()
	if name == "" || name == "-" {
		if len(files) > 0 {
			i.note("Only this workspace has the media that the rows name. To take it along, give a file: postern posts export FILE")
		}
		_, err = text.WriteTo(i.Out)
		return err
	}
	left, err := i.app.Sheets.Save(name, text.Bytes(), files)
	if err != nil {
		return err
	}
	if left.Swept > 0 {
		i.note("Files of posts that have ended and are no longer stored: %d.", left.Swept)
	}
	err = i.result(struct {
		File  string `json:"file"`
		Posts int    `json:"posts"`
	}{name, len(page.Posts)}, "Posts written to %s: %d.", name, len(page.Posts))
	return cmp.Or(err, incomplete(i, name, left.Missing))
}
