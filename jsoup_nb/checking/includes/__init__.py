"""Following `include`, `extends` and macros among the files being checked, without running any of them."""
