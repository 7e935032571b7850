"""What is the least markup that still shows this?"""
