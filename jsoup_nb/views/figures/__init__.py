"""Pictures of a parse in which things keep their places from step to step."""
