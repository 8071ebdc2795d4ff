"""What a class has been marked: entering it, what it comes to, and its reports."""
