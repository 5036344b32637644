#import "parts.typ": *
#show: styled
#set page(paper: "a4", margin: (x: 18mm, top: 18mm, bottom: 20mm), footer: context aside(grid(
  columns: (1fr, auto),
  column-gutter: gap,
  doc.title + "  ·  " + doc.headings.made,
  counter(page).display("1 / 1", both: true),
)))

#masthead()

#if doc.paragraph != "" {
  section(breakable: true, {
    set text(size: 10pt)
    set par(leading: 0.65em, spacing: 1.1em)
    doc.paragraph.split(regex("\s*\n\s*")).map(par).join()
  })
}

#if doc.stats.len() == 0 { section(text(size: 12pt, doc.headings.empty)) }

#stats(20pt)
#verdicts()

#if doc.sentences.len() > 0 {
  section({
    heading(doc.headings.short)
    for sentence in doc.sentences {
      block(below: 10pt, text(size: 9.5pt, sentence.name) + " " + h(3pt) + box(aside(sentence.basis)))
    }
  })
}

#timeline()
#listings(doc.rankings)
#listings(doc.subjects)

#if "map" in doc.charts {
  section(heading(doc.headings.map) + par(aside(doc.headings.map_note)) + chart("map"))
}

#side-by-side(quoted-sides.map(side => {
  heading(side.title)
  if side.words.len() > 0 { par(aside(doc.headings.words + ": " + side.words.join(", "))) }
  for quote in side.quotes { quotation(quote, side.sentiment) }
}))

#listings(doc.reach)

#if doc.method.len() > 0 {
  section(heading(doc.headings.method) + text(size: 8pt, fill: ink.muted, doc.method.map(par).join()))
}
