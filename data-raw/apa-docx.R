# Writes the reference document from which pandoc takes the look of a report in
# Word: Rscript data-raw/apa-docx.R
# Lengths are in twentieths of a point, and font sizes in halves.
xml <- function(tag, ...) {
  parts <- c(...)
  named <- nzchar(rlang::names2(parts))
  attributes <- sprintf(' w:%s="%s"', names(parts)[named], parts[named])
  sprintf(
    "<w:%1$s%2$s>%3$s</w:%1$s>", tag, paste(attributes, collapse = ""),
    paste(parts[!named], collapse = "")
  )
}

style <- function(name, paragraph = NULL, font = NULL) {
  xml("style",
    type = "paragraph", styleId = gsub(" ", "", name), xml("name", val = name),
    xml("basedOn", val = "Normal"), xml("qFormat"), xml("pPr", paragraph),
    xml("rPr", font)
  )
}
single <- function(before, after) {
  xml("spacing", before = before, after = after, line = 240, lineRule = "auto")
}
rule <- function(side) xml(side, val = "single", sz = 6, color = "000000")
with_next <- c(xml("keepNext"), xml("keepLines"))
centred <- xml("jc", val = "center")
indented <- xml("ind", firstLine = 720)
small <- xml("sz", val = 20)
heading <- function(level, align = NULL, font = NULL) {
  paragraph <- c(with_next, align, xml("outlineLvl", val = level - 1))
  style(paste("Heading", level), paragraph, c(xml("b"), font))
}

times <- "Times New Roman"
styles <- c(
  xml("docDefaults",
    xml("rPrDefault", xml("rPr",
      xml("rFonts", ascii = times, hAnsi = times, cs = times),
      xml("sz", val = 24)
    )),
    xml("pPrDefault", xml("pPr",
      xml("widowControl"), xml("spacing", line = 480, lineRule = "auto")
    ))
  ),
  xml("style",
    type = "paragraph", default = 1, styleId = "Normal",
    xml("name", val = "Normal"), xml("qFormat")
  ),
  style("Body Text", indented), style("First Paragraph", indented),
  style("Title", c(with_next, centred), xml("b")),
  style("Author", centred), style("Date", centred),
  heading(1, centred), heading(2), heading(3, font = xml("i")),
  style("Bibliography", xml("ind", left = 720, hanging = 720)),
  # These keep a table or figure on one page with its title and its note.
  style("Table Caption", c(with_next, single(180, 120))),
  style("Compact", c(with_next, single(40, 40)), small),
  style("Figure", c(with_next, single(0, 0))),
  style("Note", c(xml("keepLines"), single(100, 300)), small),
  xml("style",
    type = "table", default = 1, styleId = "Table", xml("name", val = "Table"),
    xml("tblPr",
      xml("tblBorders", rule("top"), rule("bottom")),
      xml("tblCellMar",
        xml("left", w = 80, type = "dxa"), xml("right", w = 80, type = "dxa")
      )
    ),
    xml("trPr", xml("cantSplit")),
    xml("tblStylePr", type = "firstRow", xml("tcPr",
      xml("tcBorders", rule("bottom")), xml("vAlign", val = "bottom")
    ))
  )
)

schemas <- "http://schemas.openxmlformats.org/"
related <- paste0(schemas, "officeDocument/2006/relationships")
part <- function(tag, content) {
  sprintf(
    '<w:%1$s xmlns:w="%2$s" xmlns:r="%3$s">%4$s</w:%1$s>',
    tag, paste0(schemas, "wordprocessingml/2006/main"), related,
    paste(content, collapse = "")
  )
}
links <- function(targets) {
  c(
    sprintf('<Relationships xmlns="%spackage/2006/relationships">', schemas),
    sprintf(
      '<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>',
      seq_along(targets), related, names(targets), targets
    ),
    "</Relationships>"
  )
}
package <- "application/vnd.openxmlformats-"
files <- list(
  "[Content_Types].xml" = c(
    sprintf('<Types xmlns="%spackage/2006/content-types">', schemas),
    sprintf(
      '<Default Extension="rels" ContentType="%spackage.relationships+xml"/>',
      package
    ),
    sprintf(
      '<Override PartName="/word/%s.xml" ContentType="%s%s.%s+xml"/>',
      c("document", "styles", "header1"), package,
      "officedocument.wordprocessingml", c("document.main", "styles", "header")
    ),
    "</Types>"
  ),
  "_rels/.rels" = links(c(officeDocument = "word/document.xml")),
  "word/_rels/document.xml.rels" = links(
    c(header = "header1.xml", styles = "styles.xml")
  ),
  "word/styles.xml" = part("styles", styles),
  "word/header1.xml" = part("hdr", xml("p",
    xml("pPr", xml("jc", val = "right")),
    xml("fldSimple", instr = "PAGE", xml("r", xml("t", "1")))
  )),
  "word/document.xml" = part("document", xml("body", xml("p"), xml("sectPr",
    '<w:headerReference w:type="default" r:id="rId1"/>',
    xml("pgSz", w = 12240, h = 15840),
    xml("pgMar",
      top = 1440, right = 1440, bottom = 1440, left = 1440, header = 720,
      footer = 720, gutter = 0
    )
  )))
)

target <- file.path(getwd(), "inst/rmarkdown/apa.docx")
unlink(target)
withr::with_tempdir({
  for (name in names(files)) {
    dir.create(dirname(name), showWarnings = FALSE, recursive = TRUE)
    writeLines(c('<?xml version="1.0" encoding="UTF-8"?>', files[[name]]), name)
  }
  utils::zip(target, ".", "-qrXD")
})
