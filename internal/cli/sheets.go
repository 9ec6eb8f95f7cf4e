package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schollz/progressbar/v3"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
)

func importPosts(i *invocation) error {
	request := importexport.Request{
		File: i.In, Name: i.Args().First(), To: i.StringSlice("to"), Timezone: i.String("timezone"), DateOrder: i.String("date-order"),
		Sheet: i.String("sheet"), Time: i.String("time"), Columns: map[string]string{}, SkipInvalid: i.Bool("skip-invalid"), Progress: i.stageBars(),
	}
	for _, name := range i.StringSlice("ignore") {
		request.Columns[name] = sheet.Ignored
	}
	for _, pair := range i.StringSlice("column") {
		at := strings.LastIndex(pair, "=")
		if at < 1 {
			return fault.New(fault.Invalid, "--column %s is not HEADER=MEANING. Write it like --column 'Copy=text'.", fault.Quote(pair))
		}
		request.Columns[strings.TrimSpace(pair[:at])] = strings.TrimSpace(pair[at+1:])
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
	if report == nil || len(report.Posts) == 0 {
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
			outcome := post.Outcome
			if outcome == importexport.Present {
				outcome += ", " + string(post.Status)
			}
			return []string{strconv.Itoa(post.Row), outcome, i.clock(post.ScheduledAt), names[post.AccountID], strconv.Itoa(post.Files), post.Description}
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
		if report.Counts[importexport.Scheduled]+report.Counts[importexport.Queued] > 0 && !i.app.Serving() {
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

func exportPosts(i *invocation) error {
	pages, name := i.postPages(), i.Args().First()
	if name == "" || name == "-" {
		done, err := i.app.Sheets.Export(i.operator, pages, i.Out)
		if len(done.Files) > 0 {
			i.note("Only this workspace has the media that the rows name. To take it along, give a file: postern posts export FILE")
		}
		return err
	}
	done, left, err := i.app.Sheets.Save(i.operator, pages, name)
	if err != nil {
		return err
	}
	if left.Swept > 0 {
		i.note("Files of posts that have ended and are no longer stored: %d.", left.Swept)
	}
	err = i.result(struct {
		File  string `json:"file"`
		Posts int    `json:"posts"`
	}{name, done.Posts}, "Posts written to %s: %d.", name, done.Posts)
	return cmp.Or(err, incomplete(i, name, left.Missing))
}
