# No stage of the code may call a later one: Rscript .ci/stages.R
stages <- c(
  basics = "^(arguments|coded-.*|conditions|doubt|format|indices|labels|text)$",
  input = "^input-", prose = "^(plot|report)-|-print$"
)
stage_of <- function(file) {
  found <- which(vapply(stages, grepl, logical(1), file))
  # Whatever is none of these is a model, or a table made from one.
  c(c(1, 2, 4)[found], 3)[[1]]
}

home <- uses <- list()
for (path in Sys.glob("R/*.R")) {
  file <- sub("[.]R$", "", basename(path))
  for (code in Filter(is.call, as.list(parse(path)))) {
    home[[as.character(code[[2]])[[1]]]] <- file
    value <- call("function", NULL, code[[length(code)]])
    uses[[file]] <- union(uses[[file]], codetools::findGlobals(eval(value)))
  }
}
faults <- unlist(lapply(names(uses), function(file) {
  used <- intersect(uses[[file]], names(home))
  later <- vapply(home[used], stage_of, 1) > stage_of(file)
  sprintf("%s calls %s() in %s", file, used[later], unlist(home[used[later]]))
}))

# Which files each can reach, through any others.
reach <- lapply(uses, function(used) unique(unlist(home[used])))
reach <- Map(setdiff, reach, names(reach))
for (step in seq_len(log2(length(reach)) + 1)) {
  reach <- lapply(reach, function(files) union(files, unlist(reach[files])))
}
circling <- grep("^(mixed|effects)-", names(reach), value = TRUE)
circling <- Filter(function(file) file %in% reach[[file]], circling)
faults <- c(faults, sprintf("%s is in a circle of calls", circling))
writeLines(c(faults, paste(length(faults), "calls that go the wrong way")))
quit(status = as.integer(length(faults) > 0))
