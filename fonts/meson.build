built_in += ['fonts/Inter-Regular.otf', 'fonts/Inter-SemiBold.otf']
install_data('LICENSE', install_dir: datadir / 'fonts')
