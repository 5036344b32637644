// What the report and the infographic share. `doc` is an `analytics.reports.document.Document`.

#let doc = json(bytes(sys.inputs.document))
#let ink = doc.colours.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let wash = ink.line.lighten(55%)
#let gap = 18pt

#let styled(body) = {
  set document(title: doc.title)
  set text(font: ("Inter", "Noto Emoji"), size: 9pt, fill: ink.text, lang: doc.language)
  set par(leading: 0.55em, spacing: 0.7em)
  show heading: set text(size: 11.5pt, weight: 600)
  show heading: set block(above: 0pt, below: 8pt)
  // A word too long for a column may break anywhere.
  show regex("\w{32,}"): word => word.text.clusters().map(box).join()
  body
}

#let aside(body) = text(size: 7.5pt, fill: ink.muted, body)
#let section(body, breakable: false) = block(width: 100%, above: gap + 2pt, breakable: breakable, body)
#let side-by-side(cells) = if cells.len() > 0 {
  section(grid(columns: (1fr,) * cells.len(), column-gutter: gap + 4pt, ..cells))
}

#let masthead(colour: ink.text, soft: ink.muted, kicker: ink.accent) = {
  block(below: 10pt, text(size: 10pt, weight: 600, fill: kicker, doc.kicker))
  show title: set text(size: if doc.title.clusters().len() > 36 { 19pt } else { 26pt }, weight: 600, fill: colour)
  show title: set block(above: 0pt, below: 11pt)
  title()
  set text(fill: soft)
  if doc.subtitle != "" { par(text(size: 11pt, doc.subtitle)) }
  par(doc.coverage.join("  ·  "))
}

#let stats(size) = side-by-side(doc.stats.map(stat => {
  if stat.sentiment != "" { box(circle(radius: 3pt, fill: ink.at(stat.sentiment))) + h(4pt) }
  text(fill: ink.muted, stat.label)
  block(above: 7pt, below: 7pt, text(size: size, weight: 600, stat.value))
  aside(stat.basis)
}))

// A dot for the share in favour and a band for its interval. It takes a side's colour only when the whole band does.
#let gauge(shares) = box(width: 100%, height: 8pt, {
  let colour = if shares.low > 0.5 { ink.positive } else if shares.high < 0.5 { ink.negative } else { ink.muted }
  place(horizon, line(length: 100%, stroke: ink.neutral + 0.6pt))
  place(center, line(angle: 90deg, length: 8pt, stroke: ink.neutral + 0.6pt))
  place(horizon, dx: shares.low * 100%, rect(
    width: (shares.high - shares.low) * 100%, height: 5pt, radius: 2.5pt, fill: colour.lighten(60%),
  ))
  place(horizon, dx: shares.share * 100% - 3pt, circle(radius: 3pt, fill: colour))
})

#let verdicts() = side-by-side(doc.verdicts.map(each => grid.cell(fill: wash, inset: 11pt, {
  text(fill: ink.muted, each.label)
  block(above: 8pt, below: 8pt, text(size: 15pt, weight: 600, each.verdict))
  if each.gauge != none { block(below: 7pt, gauge(each.gauge)) }
  if each.share != "" { text(weight: 600, each.share) + h(6pt) }
  aside(each.basis)
})))

#let total(counts) = counts.values().sum()

#let sentiment-bar(counts, most) = stack(dir: ltr, ..("positive", "neutral", "negative").map(name => rect(
  width: counts.at(name) / most * 100%, height: 7pt, fill: ink.at(name),
)))

#let listing(table, rows) = {
  heading(table.title)
  block(above: 0pt, below: 6pt, aside(table.note))
  let shown = table.rows.slice(0, calc.min(rows, table.rows.len()))
  let most = calc.max(1, ..shown.filter(row => row.counts != none).map(row => total(row.counts)))
  let drawn = shown.any(row => row.gauge != none or row.counts != none)
  grid(
    columns: (1fr, if drawn { 66pt } else { 0pt }, auto),
    align: (left + horizon, left + horizon, right + horizon),
    inset: (y: 5pt),
    stroke: (top: ink.line + 0.5pt),
    ..shown.map(row => (
      pad(right: 8pt, row.name + if row.basis != "" { linebreak() + aside(row.basis) }),
      if row.gauge != none { gauge(row.gauge) } else if row.counts != none { sentiment-bar(row.counts, most) },
      if row.value != "" { pad(left: 8pt, text(weight: 600, number-width: "tabular", row.value)) },
    )).flatten(),
  )
}

#let filled(tables) = tables.filter(table => table.rows.len() > 0)
#let listings(tables, rows: 99) = side-by-side(filled(tables).map(table => listing(table, rows)))

#let chart(name) = image(bytes(doc.charts.at(name)), width: 100%, alt: doc.headings.at(name))

#let timeline() = if "timeline" in doc.charts {
  section({
    heading(doc.headings.timeline)
    chart("timeline")
    grid(
      columns: (auto, 1fr, auto, 1fr),
      column-gutter: (5pt, gap, 5pt),
      row-gutter: 7pt,
      ..doc.peaks.enumerate(start: 1).map(((number, peak)) => (
        move(dy: -2pt, circle(radius: 5.5pt, fill: ink.text, inset: 0pt, align(center + horizon, text(
          size: 7pt, weight: 600, fill: white, str(number),
        )))),
        text(size: 8pt, peak.name) + linebreak() + aside(peak.basis),
      )).flatten(),
    )
  })
}

#let quotation(quote, sentiment) = block(
  width: 100%, above: 9pt, inset: (left: 9pt, y: 2pt), stroke: (left: ink.at(sentiment) + 1.5pt), breakable: false,
  par(quote.text) + par(aside(quote.source)),
)

#let quoted-sides = doc.sides.filter(side => side.quotes.len() > 0)
