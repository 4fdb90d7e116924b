# Limits of the file readers; ?read_judgments states them.
max_file_bytes <- 1e9
max_cells <- 1e8

#' Read a text file as one UTF-8 string, with "\n" ending each line
#'
#' @param path String: an existing file.
#' @param encoding String: the file's encoding, as [iconv()] names it.
#' @param call Environment of the function that the user called.
#' @noRd
read_text <- function(path, encoding, call) {
  bytes <- read_with(readBin(path, "raw", file.size(path)), path, call)
  # iconv() gives NA for invalid bytes, and fails on a NUL or an unknown name.
  text <- tryCatch(iconv(list(bytes), encoding, "UTF-8"), error = \(cause) NA)
  if (is.na(text) || !validUTF8(text)) {
    abort_judgr("encoding", c(
      "Can't read {.file {path}} as {.val {encoding}} text.",
      i = "Give its {.arg encoding}. Excel on Windows saves CSV as
           {.val windows-1252}; {.val UTF-16} is what Excel calls Unicode Text
           and what Qualtrics uses for TSV."
    ), call = call)
  }
  text <- sub("^\ufeff", "", text, perl = TRUE)
  text <- gsub("\r\n?", "\n", text, perl = TRUE)
  if (endsWith(text, "\n")) text else paste0(text, "\n")
}

check_encoding <- function(encoding, call = caller_env()) {
  if (!rlang::is_string(encoding)) {
    abort_argument(encoding, "a string", "encoding", call)
  }
}

check_file <- function(path, call) {
  if (!utils::file_test("-f", path)) {
    abort_judgr("file", c(
      "There is no file {.file {path}}.",
      i = "The working directory is {.file {getwd()}}."
    ), call = call)
  }
  check_size(file.size(path), max_file_bytes, "bytes", path, call)
}

#' Refuse an absurd size before anything of that size is allocated
#'
#' @param size,limit Numbers.
#' @param what String: what they count.
#' @inheritParams read_text
#' @noRd
check_size <- function(size, limit, what, path, call) {
  if (size > limit) {
    abort_judgr(
      "limit",
      "{.file {path}} has {format_count(size)} {what}; the limit is
       {format_count(limit)}.",
      call = call
    )
  }
}

# Libraries warn when they give up part of a file, so a warning is an error. It
# is raised afterwards, because leaving fread() early would skip its clean-up.
read_with <- function(expr, path, call, hint = NULL) {
  seen <- new.env()
  record <- function(cause) seen$cause <- seen$cause %||% cause
  value <- withCallingHandlers(
    tryCatch(expr, error = record),
    warning = function(cause) {
      record(cause)
      tryInvokeRestart("muffleWarning")
    }
  )
  if (!is.null(seen$cause)) {
    abort_judgr(
      "file", c("Can't read all of {.file {path}}.", i = hint),
      parent = seen$cause, call = call
    )
  }
  value
}

# Also removes the no-break and zero-width spaces that pasted text brings.
trim_text <- function(x) {
  x <- enc2utf8(x)
  if (!all(validUTF8(x))) {
    abort_judgr("encoding", c(
      "{.val {iconv(x[!validUTF8(x)][[1]], 'UTF-8', 'UTF-8', 'byte')}} is not
       valid text.",
      i = "Read the file again with its {.arg encoding}, such as
           {.val windows-1252}."
    ), call = NULL)
  }
  trimws(x, whitespace = "[\\h\\v\u200b\ufeff]")
}

# Text as a label: trimmed, and with one spelling for each accented letter,
# which macOS and Windows store differently.
clean_text <- function(x) {
  distinct <- unique(as.vector(x))
  trimmed <- trim_text(distinct)
  x[] <- utf8::utf8_normalize(trimmed)[match(x, distinct)]
  x
}

# What is left of labels when case, spacing and a word processor's apostrophes
# and dashes are ignored, in any locale.
fold_text <- function(x) {
  text <- trim_text(x)
  # Asked for both at once, utf8 1.2.3 leaves accented capitals as they are.
  text <- utf8::utf8_normalize(text, map_compat = TRUE, map_quote = TRUE)
  text <- utf8::utf8_normalize(text, map_case = TRUE)
  gsub("\\s+", " ", gsub("[\u2013\u2014]", "-", text, perl = TRUE), perl = TRUE)
}

# The start of a cell or line, short enough to quote in a message.
excerpt <- function(x, width = 40) {
  x <- gsub("\\s+", " ", substr(x, 1, 4 * width))
  ifelse(nchar(x) > width, paste0(substr(x, 1, width - 3), "..."), x)
}

# A list of labels, short enough to quote in a message.
shortlist <- function(x) {
  cli::cli_vec(excerpt(x), list("vec-trunc" = 8))
}
