test_that("one message says all that was skipped or changed", {
  local_folder()
  expect_conditions(error = FALSE, {
    x <- read_study(
      "{Wave} *1*;;", "", "id;x;x", "1;2,5;n/a", "id;x;x", "2;3;4", "EOF"
    )
  })
})

test_that("a clean file gets no message", {
  expect_silent(read_judgments(text_file("id,x", "1,2")))
})

test_that("the notes of several files are added up", {
  folder <- new_folder()
  for (name in c("a.csv", "b.csv")) {
    text_file("id,x", "", "1,2", path = file.path(folder, name))
  }
  expect_message(
    read_judgments(folder), "2 files: skipped 2 empty rows",
    class = "judgr_message_read"
  )
})
