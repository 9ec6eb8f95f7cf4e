package sheet

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/lazy"
)

// Row is one row. An attachment's Path is as the sheet gives it: a URL or a file's name.
type Row struct {
	// Number is the row's as a spreadsheet shows it.
	Number int
	db.Content
	// Time is ISO 8601: a date alone, or with a time, which has an offset only if the sheet does. It is "" for none.
	Time, Timezone     string
	Accounts, Networks []string
	// Order is that in which the date was read, if it needed one.
	Order string
	// NoNetwork is set where the sheet has a column for each network, and none is true.
	NoNetwork bool
	Draft     bool
	// Unapproved is set where the sheet has a column for approval, and the row has no yes there.
	Unapproved bool
	ID, Status string
	// Unused names, in quotes, the filled columns that are no part of a post.
	Unused   []string
	Problems fault.Problems

	details []detail
	// texts are those that some networks have of their own.
	texts map[string]string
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
func (l *layout) read(record record) *Row {
	row := &Row{Number: record.number}
	if record.err != nil {
		row.Problems.Add(`The row's quotes do not match. Put quotes around the whole cell, and double each quote inside it ("").`)
		return row
	}
	if len(record.cells) > len(l.columns) {
		row.Problems.Add("The row has more cells than the sheet has columns (%d). Put quotes around text that has a %s in it.",
			len(l.columns), separatorNames[l.separator])
		return row
	}
	var single [fieldCount]string
	texts, attached := make([]string, l.parts), make([]files, l.parts)
	for i, cell := range record.cells {
		c := &l.columns[i]
		switch cell = unguard(cell); {
		case cell == "":
		case c.field == bookkeeping:
			row.Unused = append(row.Unused, c.label)
		case row.refuses(c, cell):
		case c.field == textField:
			texts[c.part] = cell
		case c.field == networkTextField:
			row.setText(cell, c.textFor...)
		case c.field == switchField && l.isNetworksText(cell):
			row.setText(cell, c.network)
		case l.isUnusedSwitch(c, cell):
		case c.field == mediaField || c.field == altField:
			attached[c.part].add(c, cell)
		case c.field == detailField:
			*c.detail.In(&row.Content) = cell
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
	l.setNetworks(row)
	row.setHashtags(single[hashtagsField])
	row.Unapproved = l.has(approvedField) && !isApproval(single[approvedField])
	return row
}

var hostName = lazy.Regexp(`[\pL\d]\.\pL\pL`)

// refuses reports a cell that does not hold what it stands for, and adds the problem.
func (r *Row) refuses(c *column, cell string) bool {
	switch {
	case cell == uncalculated:
		r.Problems.Add("The column %s holds a formula that was saved with no result. Open the file in a spreadsheet, and save it again.", c.label)
	case isFailedFormula(cell):
		r.Problems.Add("The column %s holds %s, which is a formula that failed. Mend the cell.", c.label, cell)
	case c.field == linkField && !IsURL(cell) && !hostName().MatchString(cell):
		r.Problems.Add("The column %s holds %s, which is not an address. Write the whole address, or empty the cell.", c.label, fault.Quote(cell))
	default:
		return false
	}
	return true
}

// isNetworksText tells a post from a mark such as "to do", in a column that has only a network's name.
func (l *layout) isNetworksText(cell string) bool {
	const fewestWords = 3
	return !l.has(textField) && len(strings.Fields(cell)) >= fewestWords
}

// isUnusedSwitch reports a no with which a template fills a setting. Under any other unknown header, a no may mean "do not post".
func (l *layout) isUnusedSwitch(c *column, cell string) bool {
	return c.field == unknown && isNo(cell) && (l.fillsSwitches || c.network != "")
}

// setNetworks has a row with no text for all go to the networks that have their own.
func (l *layout) setNetworks(row *Row) {
	if row.Text == "" && len(row.Networks) == 0 {
		row.Networks = slices.Sorted(maps.Keys(row.texts))
	}
	row.NoNetwork = l.has(switchField) && len(row.Networks) == 0
}

func (r *Row) setText(text string, networks ...string) {
	if r.texts == nil {
		r.texts = map[string]string{}
	}
	for _, network := range networks {
		if _, taken := r.texts[network]; taken {
			r.Problems.Add("Two columns have a text for %s. Empty one.", network)
		}
		r.texts[network] = text
	}
}

func (r *Row) setHashtags(hashtags string) {
	if r.Text != "" || r.texts == nil {
		r.Text = appendOnce(r.Text, "\n\n", hashtags)
	}
	for network, text := range r.texts {
		r.texts[network] = appendOnce(text, "\n\n", hashtags)
	}
}

func (l *layout) dateAndTime(record record) (date, clock string) {
	for at := range min(len(record.cells), len(l.columns)) {
		switch l.columns[at].field {
		case dateField:
			date = record.cells[at]
		case timeField:
			clock = record.cells[at]
		default:
		}
	}
	return date, clock
}

// weekdayBeside is the cell of a column such as Day, where another column has the date.
func (l *layout) weekdayBeside(record record) string {
	for at := range min(len(record.cells), len(l.columns)) {
		if c := &l.columns[at]; c.field == bookkeeping && slices.Contains([]string{"day", "weekday"}, key(c.header)) {
			return record.cells[at]
		}
	}
	return ""
}

func (r *Row) setSingles(single *[fieldCount]string) {
	r.Timezone, r.ID, r.Status = single[zoneField], strings.ToLower(single[idField]), strings.ToLower(single[statusField])
	r.Draft, r.Accounts = r.flag("Draft", single[draftField]), Split(single[accountField])
	for _, name := range Split(single[networkField]) {
		r.Networks = append(r.Networks, Network(name))
	}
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
var nextAddress = lazy.Regexp(`(?i)[\s,;|]+(https?://)`)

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
	case "true", "yes", "y", "1", "x", "✓", "✔", "✔️", "✅", "sí", "si", "sim", "oui", "ja", "wahr", "vrai", "verdadero", "verdadeiro":
		return true, true
	case "", "false", "no", "n", "0", "não", "non", "nein", "falsch", "faux", "falso":
		return false, true
	}
	return false, false
}

func isNo(cell string) bool {
	yes, ok := flag(cell)
	return ok && !yes
}

// isApproval takes only a plain yes. An x may be a tick or a cross.
func isApproval(cell string) bool {
	yes, _ := flag(cell)
	isWord := slices.Contains(strings.Fields("approved ok ready aprobado aprovado approuve valide freigegeben genehmigt approvato"), strings.ToLower(cell))
	return isWord || yes && !strings.EqualFold(cell, "x")
}

func (r *Row) flag(header, cell string) bool {
	yes, ok := flag(cell)
	if !ok {
		r.Problems.Add("%s is %s. Write true or false.", header, fault.Quote(cell))
	}
	return yes
}
