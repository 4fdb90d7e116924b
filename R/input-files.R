# Finding files, and getting at their bytes.

# Limits of the file readers; ?read_judgments states them.
max_file_bytes <- 1e9
max_cells <- 1e8

file_extensions <- list(
  table = c("csv", "tsv"), excel = c("xlsx", "xlsm", "xls"),
  spss = c("sav", "zsav"), stata = "dta", rds = "rds",
  text = c("txt", "dat", "iqdat", "tab", "json", "jsonl"),
  preflib = c("soc", "soi", "toc", "toi"), workspace = c("rda", "rdata"),
  foreign = c(
    "ods", "numbers", "zip", "tar", "mat", "sas7bdat", "parquet", "omv", "jasp",
    "psydat", "edat", "edat2", "edat3", "pdf", "docx", "png", "jpg"
  )
)

compressed <- "(?i)[.](gz|bz2|xz)$"

file_format <- function(path) {
  formats <- rep(names(file_extensions), lengths(file_extensions))
  extension <- tools::file_ext(sub(compressed, "", path, perl = TRUE))
  at <- match(tolower(extension), unlist(file_extensions))
  ifelse(is.na(at), "unknown", formats[at])
}

list_files <- function(path, call) {
  if (!is.character(path) || length(path) == 0 || anyNA(path)) {
    abort_argument(path, "one or more paths of files or folders", "path", call)
  }
  listed <- lapply(unname(path), function(one) {
    if (dir.exists(one)) list_folder(one, call) else list(files = one)
  })
  files <- unlist(lapply(listed, `[[`, "files"))
  for (file in files) check_file(file, call)
  twice <- files[duplicated(normalizePath(files))]
  if (length(twice) > 0) {
    problem <- "{.arg path} includes {.file {twice[[1]]}} twice."
    abort_judgr("file", problem, call = call)
  }
  alien <- files[file_format(files) %in% c("preflib", "workspace", "foreign")]
  if (length(alien) > 0) {
    abort_judgr("file", c(
      "{.file {alien[[1]]}} is not a table that can be read here.",
      i = switch(file_format(alien[[1]]),
        preflib = "Read it with {.fn read_preflib}.",
        workspace = "Open it with {.fn load}, and fit the data frame in it.",
        "Save or export the data as CSV."
      )
    ), call = call)
  }
  others <- unlist(lapply(listed, `[[`, "others"))
  list(files = files, notes = note("other", 1L, others))
}

# Only the likeliest kind of data file is read, since logs and copies lie beside
# them.
list_folder <- function(folder, call) {
  names <- list.files(folder)
  names <- names[order(enc2utf8(names), method = "radix")]
  paths <- file.path(folder, names)
  ranks <- c(table = 1, excel = 1, spss = 1, text = 2, stata = 3, rds = 3)
  rank <- c(ranks, unknown = 4)[file_format(names)] +
    grepl(compressed, names, perl = TRUE) / 2
  # Excel keeps a "~$" file beside each workbook that is open.
  rank[dir.exists(paths) | startsWith(names, "~$")] <- NA
  if (all(is.na(rank))) {
    abort_judgr("file", c(
      "The folder {.file {folder}} has no data files.",
      i = "Subfolders are not searched. To read them, pass the result of
           {.code list.files(recursive = TRUE, full.names = TRUE)}."
    ), call = call)
  }
  wanted <- rank %in% min(rank, na.rm = TRUE)
  list(files = paths[wanted], others = names[!wanted])
}

#' Read a text file as one UTF-8 string, with "\n" between its lines
#'
#' @param path String: an existing file.
#' @param encoding String: the file's encoding, as [iconv()] names it.
#' @param call Environment of the function that the user called.
#' @noRd
read_text <- function(path, encoding, call) {
  if (!rlang::is_string(encoding)) {
    abort_argument(encoding, "a string", "encoding", call)
  }
  bytes <- read_bytes(path, call)
  # iconv() gives NA for invalid bytes. Both fail on a NUL.
  text <- tryCatch(
    if (encoding == "UTF-8") {
      rawToChar(bytes)
    } else {
      iconv(list(bytes), encoding, "UTF-8")
    },
    error = function(cause) NA
  )
  if (is.na(text) || !validUTF8(text)) {
    abort_judgr("encoding", c(
      "Can't read {.file {path}} as {.val {encoding}} text.",
      i = "Give its {.arg encoding}. Excel on Windows saves CSV as
           {.val windows-1252}; {.val UTF-16} is what Excel calls Unicode Text
           and what Qualtrics uses for TSV. If it is not text, save it as CSV."
    ), call = call)
  }
  text <- sub("^\\xef\\xbb\\xbf", "", text, perl = TRUE, useBytes = TRUE)
  text <- gsub("\r\n?", "\n", text, perl = TRUE, useBytes = TRUE)
  `Encoding<-`(text, "UTF-8")
}

# gzfile() opens plain and compressed files alike. It says nothing if gzip or
# bzip2 was cut short: the one then ends in no size, and the other in no line.
read_bytes <- function(path, call) {
  file <- withr::local_connection(read_with(gzfile(path, "rb"), path, call))
  bytes <- raw()
  repeat {
    size <- max(file.size(path), length(bytes))
    more <- read_with(readBin(file, "raw", size), path, call)
    if (length(more) == 0) break
    bytes <- if (length(bytes) == 0) more else c(bytes, more)
    check_size(length(bytes), max_file_bytes, "bytes", path, call)
  }
  cut <- switch(tolower(tools::file_ext(path)),
    gz = length(bytes) < sum(256^(0:3) * as.double(
      utils::tail(readBin(path, "raw", file.size(path)), 4)
    )),
    bz2 = !all(bytes[length(bytes)] %in% c(charToRaw("\n\r]}"), as.raw(0)))
  )
  if (isTRUE(cut)) {
    problem <- "{.file {path}} was cut short. If it was not, unpack it first."
    abort_judgr("file", problem, call = call)
  }
  bytes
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
    abort_judgr("limit", "{.file {path}} has {format_count(size)} {what}; the
      limit is {format_count(limit)}.", call = call)
  }
}

# Libraries warn when they give up part of a file, so a warning is an error. It
# is raised afterwards, because leaving fread() early would skip its clean-up.
# `harmless` is a pattern for the warnings that lose nothing.
read_with <- function(expr, path, call, hint = NULL, harmless = "^$") {
  seen <- new.env()
  record <- function(cause) seen$cause <- seen$cause %||% cause
  value <- withCallingHandlers(
    tryCatch(expr, error = record),
    warning = function(cause) {
      if (!grepl(harmless, conditionMessage(cause))) record(cause)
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
