// Lays out the blocks of `blocks.py`. Every string is a value, and is never evaluated.
#let blocks = json(bytes(sys.inputs.data))
#let faint = luma(95)
#let rule = 0.4pt + luma(200)

#set document(title: blocks.first().text, author: "Penmark", date: datetime.today())
#set text(font: json(bytes(sys.inputs.fonts)), fallback: false, size: 10pt, lang: "en", hyphenate: false, ligatures: false)
#set page(paper: "a4", margin: (x: 20mm, y: 22mm), footer: context {
  set text(8pt, faint)
  blocks.first().text
  h(1fr)
  counter(page).display("1 / 1", both: true)
})
#set par(leading: 0.6em)
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): set text(13pt)
#show heading.where(level: 3): set text(11pt)

// A hash keeps to one line. Any other word too long for its column may break anywhere.
#let shown(line) = if line.match(regex("^[0-9a-f]{64}$")) != none {
  text(font: "DejaVu Sans Mono", size: 7.4pt, line)
} else {
  line.replace(regex("[!-~]{22,}"), word => word.text.clusters().chunks(6).map(part => part.join()).join("\u{200b}"))
}
#let lines(value) = value.split("\n").map(shown).join(linebreak())

#for part in blocks {
  if part.type == "heading" {
    heading(level: part.level, shown(part.text))
  } else if part.type == "paragraph" {
    block(sticky: part.text.len() < 300, shown(part.text))
  } else if part.type == "finding" {
    block(sticky: true, width: 100%, inset: (left: 8pt, y: 3pt), stroke: (left: 2pt + rgb("#3557c8")), text(11pt, shown(part.text)))
  } else if part.type == "points" {
    list(..part.lines)
  } else if part.type == "facts" {
    block(breakable: part.rows.flatten().join().len() > 700, table(
      columns: (36mm, 1fr), stroke: none, inset: (left: 0pt, right: 6pt, y: 3.5pt),
      ..part.rows.map(((name, value)) => (text(faint, name), lines(value))).flatten(),
    ))
  } else {
    set text(9pt)
    table(
      columns: part.columns.map(((_, share)) => share * 1fr), stroke: (x: none, top: none, bottom: rule), inset: (left: 0pt, right: 6pt, y: 4.5pt),
      table.header(..part.columns.map(((title, _)) => strong(title))),
      // A row that might not fit a page must be free to go on to the next.
      ..part.rows.flatten().map(value => table.cell(breakable: value.len() > 600, lines(value))),
    )
  }
}
