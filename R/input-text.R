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
  # iconv() gives NA for invalid bytes, and fails on a NUL.
  text <- tryCatch(
    iconv(list(bytes), encoding, "UTF-8"),
    error = function(cause) NA_character_
  )
  if (is.na(text) || !validUTF8(text)) {
    abort_judgr("encoding", c(
      "{.file {path}} is not valid {encoding} text.",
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
  known <- rlang::is_string(encoding) && !is.na(
    tryCatch(iconv("", encoding, "UTF-8"), error = function(cause) NA)
  )
  if (!known) {
    abort_argument(
      encoding, "an encoding that iconv() knows, such as \"windows-1252\"",
      "encoding", call
    )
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

# Libraries warn when they give up part of a file, so a warning is an error.
read_with <- function(expr, path, call) {
  result <- with_warnings(tryCatch(expr, error = identity))
  cause <- if (inherits(result$value, "error")) result$value else result$warning
  if (!is.null(cause)) {
    abort_judgr(
      "file", "Can't read all of {.file {path}}.",
      parent = cause, call = call
    )
  }
  result$value
}

# Leaving fread() at its first warning would skip its clean-up.
with_warnings <- function(expr) {
  seen <- new.env()
  value <- withCallingHandlers(expr, warning = function(cause) {
    seen$first <- seen$first %||% cause
    tryInvokeRestart("muffleWarning")
  })
  list(value = value, warning = seen$first)
}

# Also removes the no-break and zero-width spaces that pasted text brings.
trim_text <- function(x) {
  x <- enc2utf8(x)
  wide <- Encoding(x) == "UTF-8" & validUTF8(x)
  x[wide] <- trimws(x[wide], whitespace = "[\\h\\v\u200b\ufeff]")
  plain <- Encoding(x) == "unknown"
  x[plain] <- trimws(x[plain])
  x
}

# Text as a label: trimmed, and with one spelling for each accented letter,
# which macOS and Windows store differently.
clean_text <- function(x) {
  distinct <- unique(as.vector(x))
  cleaned <- trim_text(distinct)
  valid <- validUTF8(cleaned)
  cleaned[valid] <- utf8::utf8_normalize(cleaned[valid])
  x[] <- cleaned[match(x, distinct)]
  x
}

# What is left of labels when case, spacing and a word processor's apostrophes
# and dashes are ignored, in any locale.
fold_text <- function(x) {
  x <- trim_text(x)
  valid <- validUTF8(x)
  text <- utf8::utf8_normalize(
    x[valid],
    map_case = TRUE, map_compat = TRUE, map_quote = TRUE
  )
  x[valid] <- gsub("\\s+", " ", plain_dashes(text), perl = TRUE)
  x
}

plain_dashes <- function(x) {
  gsub("[\u2013\u2014]", "-", x, perl = TRUE)
}

# The start of a cell or line, short enough to quote in a message.
excerpt <- function(x, width = 40) {
  x <- gsub("\\s+", " ", substr(x, 1, 4 * width))
  ifelse(nchar(x) > width, paste0(substr(x, 1, width - 3), "..."), x)
}
