#import "parts.typ": *
#show: styled
#let margin = 28pt
#set page(width: 210mm, height: auto, margin: margin, fill: white)

#block(width: 100%, fill: ink.accent.darken(45%), outset: (x: margin, top: margin), inset: (bottom: 22pt), masthead(
  colour: white, soft: ink.accent.lighten(80%), kicker: ink.accent.lighten(65%),
))

#if doc.stats.len() == 0 { section(text(size: 12pt, doc.headings.empty)) }

#stats(26pt)
#verdicts()
#timeline()

// The best received and the most discussed; without a ranking, the topics take its place.
#let tables = filled(doc.rankings.slice(0, calc.min(1, doc.rankings.len())) + doc.subjects + doc.reach)
#listings(tables.slice(0, calc.min(2, tables.len())), rows: 5)

#side-by-side(quoted-sides.map(side => heading(side.title) + quotation(side.quotes.first(), side.sentiment)))

#section(aside(if doc.stats.len() > 0 { doc.caveat + " " } + doc.headings.made + "."))
