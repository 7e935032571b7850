"""The rules of every insertion mode. Importing a module files its rules in the modes' tables."""
