package accounts

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stalemate/exercises/message"
)

// Headers are compared in lower case, with only their letters.
var (
	emailHeaders = []string{"email", "emails", "emailaddress", "mail", "почта", "элпочта", "электроннаяпочта", "адресэлектроннойпочты", "имейл", "имейладрес", "елпоща", "електроннапоща"}
	emailWords   = []string{"email", "emails", "mail", "почта", "почты", "имейл", "емейл", "емайл", "мейл", "поща"}
	// Each list is in order of preference.
	wholeNameHeaders = []string{"fullname", "фио", "имена", "имяифамилия", "имеифамилия", "фамилияимя", "фамилияимяотчество", "studentname", "displayname"}
	firstNameHeaders = []string{"firstname", "givenname", "first", "name", "имя", "име", "student", "learner", "студент", "ученик"}
	lastNameHeaders  = []string{"lastname", "surname", "familyname", "last", "фамилия"}

	headerSpelling  = strings.NewReplacer("#", "no", "№", "no", "ё", "е", "Ё", "е")
	endsLikeADomain = regexp.MustCompile(`\.[a-z]{2,}$`)
	namedAddress    = regexp.MustCompile(`^([^<>@\n]*|[^<>\s]*)\s*<([^<>]*)>$`)
)

func words(cell string) []string {
	return strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
}

func isEmailHeader(cell string) bool {
	const longest = 100
	return len(cell) <= longest && !isAddressLike(cell) && !endsLikeADomain.MatchString(cell) && (slices.Contains(emailHeaders, strings.Join(words(cell), "")) ||
		slices.ContainsFunc(words(cell), func(word string) bool { return slices.Contains(emailWords, word) }))
}

// person reads a cell that holds an address, or a name and an address in angle brackets.
func person(cell string) (email, name string, ok bool) {
	if !isAddressLike(cell) {
		return "", "", false
	}
	if m := namedAddress.FindStringSubmatch(cell); m != nil {
		cell = m[2]
		name = strings.Trim(m[1], ` "'`)
	}
	email, err := NormaliseEmail(cell)
	return email, name, err == nil
}

// layout says where a roster keeps what. Without a header, email is -1.
type layout struct {
	email int
	// Each of these lists the columns that make up a value, and may be empty.
	names, number, group []int
}

// findHeader returns the index of the header row, or -1. Of the rows that look
// like one it takes the last before the addresses, because a title may mention mail too.
func findHeader(rows []row) int {
	header := -1
	for i, r := range rows[:min(len(rows), maxPreamble)] {
		if !r.hasAddress() && slices.ContainsFunc(r.cells, isEmailHeader) {
			header = i
		} else if header >= 0 && r.hasAddress() && slices.ContainsFunc(rows[header].cells[1:], func(cell string) bool { return cell != "" }) {
			break
		}
	}
	return header
}

func layoutOf(header row, below []row) (layout, error) {
	var exact, loose []int
	titles := make([]string, len(header.cells))
	for i, cell := range header.cells {
		titles[i] = strings.Join(words(headerSpelling.Replace(cell)), "")
		if !isEmailHeader(cell) || !slices.ContainsFunc(below, func(r row) bool { return isAddressLike(r.cell(i)) }) {
			continue
		}
		loose = append(loose, i)
		if slices.Contains(emailHeaders, titles[i]) {
			exact = append(exact, i)
		}
	}
	if exact == nil {
		exact = loose
	}
	switch {
	case len(exact) > 1:
		return layout{}, ErrWhichColumn
	case len(exact) == 0 || len(strings.Join(titles, "")) == len(titles[exact[0]]) && exact[0] == 0:
		return layout{email: -1}, nil // a lone cell is a title, or heads a plain list
	}
	column := func(headers []string) []int {
		for _, h := range headers {
			if i := slices.Index(titles, h); i >= 0 {
				return []int{i}
			}
		}
		return nil
	}
	l := layout{email: exact[0], names: column(wholeNameHeaders), number: column(numberHeaders), group: column(groupHeaders)}
	if l.names == nil {
		l.names = append(column(firstNameHeaders), column(lastNameHeaders)...)
	}
	return l, nil
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r row) joined(columns []int) string {
	var cells []string
	for _, column := range columns {
		cells = append(cells, r.cell(column))
	}
	return strings.Join(cells, " ")
}

func entriesOf(rows []row) (entries []Entry, err error) {
	l := layout{email: -1}
	header := findHeader(rows)
	first := slices.IndexFunc(rows, row.hasAddress)
	if first < 0 {
		return nil, ErrNobody
	}
	if header >= 0 {
		l, err = layoutOf(rows[header], rows[header+1:])
		if err != nil {
			return nil, err
		}
		if l.email >= 0 || header < first {
			first = header + 1
		}
	}
	for i, r := range rows {
		switch {
		case r.openQuote:
			entries = append(entries, r.faulty(errOpenQuote))
		case header >= 0 && header < first && slices.Equal(r.cells, rows[header].cells):
		case i < first:
			title := r.faulty(message.Message{})
			title.Title = true
			entries = append(entries, title)
		case l.email < 0:
			entries = append(entries, r.listed()...)
		default:
			entries = append(entries, r.withRegister(r.entry(r.cell(l.email), r.joined(l.names)), l))
		}
	}
	return entries, nil
}

func (r row) entry(address, name string) Entry {
	email, ownName, ok := person(address)
	if strings.TrimSpace(name) == "" {
		name = ownName
	}
	name, fits := CleanName(name)
	switch {
	case address == "":
		return r.faulty(errNoAddress)
	case !ok:
		return row{line: r.line, cells: []string{address}}.faulty(errBadAddress)
	case !fits:
		return r.faulty(errNameTooLong)
	}
	return Entry{Line: r.line, Email: email, Name: name}
}

// listed reads a row that has no header: one person among other columns, or a list of people.
func (r row) listed() (entries []Entry) {
	var cells []string
	for _, cell := range r.cells {
		if _, _, ok := person(cell); !ok && isAddressLike(cell) { // a list may mix its separators
			cells = append(cells, strings.FieldsFunc(cell, func(c rune) bool { return c == ',' || c == ';' })...)
		} else {
			cells = append(cells, cell)
		}
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
	addresses := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isAddressLike(cell) })
	switch {
	case len(addresses) == 0:
		return []Entry{r.faulty(errNoAddress)}
	case len(addresses) == 1 && !strings.Contains(addresses[0], "<"):
		return []Entry{r.entry(addresses[0], nameAmong(cells))}
	}
	before := ""
	for _, cell := range cells {
		switch {
		case !isAddressLike(cell):
			before += cell + ", " // as in Petrova, Ana <ana@example.org>
			continue
		case before != "" && !strings.Contains(cell, "<"):
			return []Entry{r.faulty(errWhichOne)}
		}
		entries = append(entries, r.entry(before+cell, ""))
		before = ""
	}
	if before != "" && len(addresses) > 1 {
		entries = append(entries, r.entry(strings.TrimSuffix(before, ", "), ""))
	}
	return entries
}

// nameAmong takes the first cell of plain words as the name, and the next too if each is one word.
func nameAmong(cells []string) string {
	plain := func(cell string) bool {
		return strings.ContainsFunc(cell, unicode.IsLetter) && !strings.ContainsAny(cell, "@0123456789")
	}
	i := slices.IndexFunc(cells, plain)
	switch {
	case i < 0:
		return ""
	case i+1 < len(cells) && plain(cells[i+1]) && !strings.Contains(cells[i]+cells[i+1], " "):
		return cells[i] + " " + cells[i+1]
	}
	return cells[i]
}
