"""The packer, which proposes layouts."""
