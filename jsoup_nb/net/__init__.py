"""HTTP, and the browser that some features drive."""
