"""What players may know, and the phones that they read it on."""
