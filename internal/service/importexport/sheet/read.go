package sheet

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
	"postern/platforms"
)

// Options say what a file cannot.
type Options struct {
	// DateOrder is DayFirst or MonthFirst. Without it the file's own dates must show which.
	DateOrder string
	// Ignore names columns to leave out.
	Ignore []string
}

// Sheet is a file's posts.
type Sheet struct {
	Rows []Row
	// Notes say how the file was read.
	Notes []string
}

// Row is one row. An attachment's Path is as the sheet gives it: a URL or a file's name.
type Row struct {
	// Number is the row's as a spreadsheet shows it.
	Number int
	db.Content
	// Time is ISO 8601, with an offset only if the sheet has one, or else "".
	Time, Timezone     string
	Accounts, Networks []string
	// NoNetwork is set where the sheet has a column for each network, and none is true.
	NoNetwork  bool
	Draft      bool
	ID, Status string
	// Unused names, in quotes, the filled columns that are no part of a post.
	Unused   []string
	Problems fault.Problems

	details []detail
}

// Read reads a file. Its error is about the whole file; a row's own are in the row.
func Read(file io.Reader, options Options) (*Sheet, error) {
	order := strings.ToLower(options.DateOrder)
	if order != "" && order != DayFirst && order != MonthFirst {
		return nil, fault.New(fault.Invalid, "%s is not a date order. Use dmy or mdy.", fault.Quote(order))
	}
	text, err := decode(file)
	if err != nil {
		return nil, err
	}
	layout, err := findLayout(text, options.Ignore)
	if err != nil {
		return nil, err
	}
	if layout.tooManyRows(text) {
		return nil, fault.New(fault.TooLarge, "The file has over %d rows, which is the limit. Split it.", MaxRows)
	}
	sheet := &Sheet{Notes: layout.notes}
	var stamps []stamp
	for record := range records(text, layout.separator) {
		if !layout.isPost(record) {
			continue
		}
		row, date, clock := layout.read(record)
		if date+clock != "" && !strings.EqualFold(date+clock, posts.NextSlot) {
			if stamp, problem := parseStamp(date, clock); problem != nil {
				row.Problems = append(row.Problems, problem)
			} else {
				stamp.row = len(sheet.Rows)
				stamps = append(stamps, stamp)
			}
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	if len(sheet.Rows) == 0 {
		return nil, fault.New(fault.Invalid, "The file has a header, but no rows under it.")
	}
	return sheet, sheet.setTimes(stamps, order)
}

// files gathers one part's media and alt texts, each under the number of its column.
type files struct {
	media []db.Attachment
	// at finds "Picture Url N" among the media.
	at   map[int]int
	alts map[int]string
	// listed are the alt texts of one cell, for the media in order.
	listed []string
}

// read takes a record's cells to their places, all but the date and time.
func (l *layout) read(record record) (row Row, date, clock string) {
	row.Number = record.number
	if record.broken {
		row.Problems.Add(`The row's quotes do not match. Put quotes around the whole cell, and double each quote inside it ("").`)
		return row, "", ""
	}
	if len(record.cells) > len(l.columns) {
		row.Problems.Add("The row has more cells than the sheet has columns (%d). Put quotes around text that has a %s in it.",
			len(l.columns), separatorNames[l.separator])
		return row, "", ""
	}
	var single [fieldCount]string
	texts, attached := make([]string, l.parts), make([]files, l.parts)
	for i, cell := range record.cells {
		c := &l.columns[i]
		switch cell = unguard(cell); {
		case cell == "":
		case c.field == textField:
			texts[c.part] = cell
		case c.field == mediaField || c.field == altField:
			attached[c.part].add(c, cell)
		case c.field == detailField:
			*c.detail.In(&row.Content) = cell
		case c.field == bookkeeping:
			row.Unused = append(row.Unused, c.label)
		case c.field == switchField:
			if row.flag(c.header, cell) {
				row.Networks = append(row.Networks, c.network)
			}
		case slices.Contains([]field{unknown, titleField, linkField, formatField, optionField}, c.field):
			row.details = append(row.details, detail{c, cell})
		default:
			single[c.field] = cell
		}
	}
	row.setParts(texts, attached)
	row.setSingles(&single)
	if l.listsComments && strings.Contains(row.FirstComment, "||") {
		row.Problems.Add("The row has several comments, and a post takes one. Join them, or remove the others.")
	}
	row.NoNetwork = l.hasSwitches && len(row.Networks) == 0
	return row, single[dateField], single[timeField]
}

func (r *Row) setSingles(single *[fieldCount]string) {
	r.Timezone, r.ID, r.Status = single[zoneField], strings.ToLower(single[idField]), strings.ToLower(single[statusField])
	r.Draft, r.Accounts = r.flag("Draft", single[draftField]), Split(single[accountField])
	for _, name := range Split(single[networkField]) {
		r.Networks = append(r.Networks, Network(name))
	}
	r.Text = appendOnce(r.Text, "\n\n", single[hashtagsField])
	if options := single[optionsField]; options != "" && json.Unmarshal([]byte(options), &r.Options) != nil {
		r.Problems.Add(`Options must be a JSON object, such as {"visibility": "unlisted"}.`)
	}
}

func (r *Row) setParts(texts []string, attached []files) {
	for i, files := range attached {
		part := db.Part{Text: texts[i], Media: files.media}
		stray := len(files.listed) > len(files.media)
		for at := range min(len(files.listed), len(files.media)) {
			part.Media[at].Alt = strings.TrimSpace(files.listed[at])
		}
		for number, alt := range files.alts {
			at, found := files.at[number]
			stray = stray || !found
			if found {
				part.Media[at].Alt = alt
			}
		}
		if stray {
			r.Problems.Add("The row has alt text for a file that it does not have. Add the file, or remove the alt text.")
		}
		if i == 0 {
			r.Text, r.Media = part.Text, part.Media
		} else if part.Text != "" || part.Media != nil {
			r.Thread = append(r.Thread, part)
		}
	}
}

// An address may have commas of its own, so among addresses only the next one ends it.
var nextAddress = platforms.Pattern(`(?i)[\s,;|]+(https?://)`)

// IsURL tells an address from a file's name.
func IsURL(source string) bool { return strings.Contains(source, "://") }

func (f *files) add(c *column, cell string) {
	if f.at == nil {
		f.at, f.alts = map[int]int{}, map[int]string{}
	}
	switch {
	case c.field == altField && c.number > 0:
		f.alts[c.number] = cell
	case c.field == altField:
		f.listed = append(f.listed, strings.Split(strings.TrimRight(cell, "| "), "||")...)
	default:
		f.at[c.number] = len(f.media)
		for _, source := range splitSources(cell) {
			f.media = append(f.media, db.Attachment{Path: source})
		}
	}
}

func splitSources(cell string) []string {
	if !IsURL(cell) {
		return Split(cell)
	}
	return strings.Split(nextAddress().ReplaceAllString(strings.TrimRight(cell, ",;| "), "\n$1"), "\n")
}

// Split reads a cell that lists names.
func Split(cell string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// appendOnce adds to a text what it does not have yet.
func appendOnce(text, gap, more string) string {
	if more == "" || slices.Contains(strings.Fields(text), more) || strings.HasSuffix(text, more) {
		return text
	}
	return strings.TrimSpace(text + gap + more)
}

// flag reads a cell that says yes or no.
func flag(cell string) (yes, ok bool) {
	switch strings.ToLower(cell) {
	case "true", "yes", "y", "1", "x", "✓":
		return true, true
	case "", "false", "no", "n", "0":
		return false, true
	}
	return false, false
}

func (r *Row) flag(header, cell string) bool {
	yes, ok := flag(cell)
	if !ok {
		r.Problems.Add("%s is %s. Write true or false.", header, fault.Quote(cell))
	}
	return yes
}
