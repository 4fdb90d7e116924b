#' Record something that a reader skipped or changed
#'
#' @param kind String: one of the names of `note_phrases`.
#' @param n Whole number: how many there were. With 0 there is no note.
#' @param detail Character vector: what to quote, with a note for each element.
#' @return Data frame, or `NULL`; join notes with `rbind()`.
#' @noRd
note <- function(kind, n, detail = "") {
  if (n > 0 && length(detail) > 0) {
    vctrs::data_frame(kind = kind, n = n, detail = detail)
  }
}

note_phrases <- c(
  title = "skipped {n} title row{?s} ({.val {detail[[1]]}})",
  qualtrics = "took {n} Qualtrics row{?s} as part of the header",
  subheader = "took item names from a second header row",
  header = "skipped {n} repeated header row{?s}",
  empty = "skipped {n} empty row{?s}",
  ending = "skipped {n} end-of-file line{?s}",
  sheet = "left the sheet{?s} {.val {detail}} unread (see {.arg sheet})",
  other = "left the file{?s} {.val {detail}} unread",
  no_rows = "found no rows in {.val {detail}}",
  codes = "read {n} SPSS missing-value code{?s} as NA",
  words = "read {.val {detail}} among numbers as NA",
  comma = "read decimal commas in {.val {detail}}",
  renamed = "named blank or repeated columns {.val {detail}}",
  case = "joined the column{?s} {.val {detail}} across letter cases",
  file = "put the file names in {.val {detail}}, as {.val file} is taken"
)

# One sentence, however many files were read.
report_notes <- function(notes, source) {
  if (!is.null(notes)) inform_judgr("read", "{source}: {phrase_notes(notes)}.")
}

phrase_notes <- function(notes) {
  kinds <- intersect(names(note_phrases), notes$kind)
  phrases <- vapply(kinds, function(kind) {
    own <- notes[notes$kind == kind, ]
    values <- list(n = sum(own$n), detail = shortlist(unique(own$detail)))
    cli::format_inline(note_phrases[[kind]], .envir = list2env(values))
  }, character(1))
  paste(phrases, collapse = "; ")
}
